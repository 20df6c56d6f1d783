#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/apply_q.hpp>

namespace shoal {

/// X = op(Q)·B, or B·op(Q) on request, for the full m×m Q that `factors` (…, m, n) and `tau` stand
/// for.
///
/// B and X have one shape. They hold vectors (…, m) if B has exactly one dimension fewer than
/// `factors`, and otherwise matrices. X may be B itself.
template <class Exec, class Factors, class Tau, class B, class X>
Kernel apply_q(const Exec& exec, const Factors& factors, const Tau& tau, const B& b, const X& x,
               const ApplyQOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse_in_solve<Exec, Factors, B, X, In<Tau, Holds::vectors>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_apply_q_problem(detail::input(factors), detail::input(tau),
                                            detail::input(b), detail::output(x), options));
  }
}

}  // namespace shoal
