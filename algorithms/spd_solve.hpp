#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/spd_solve.hpp>

namespace shoal {

/// Solves A·X = B for Hermitian positive definite matrices A (…, n, n), keeping no factor.
///
/// B and X hold vectors (…, n) if B has exactly one dimension fewer than A, and otherwise matrices
/// (…, n, k). X may be B itself. `info` (…) is as for `cholesky`, and covers non-finite entries of
/// B too. The solution of a flagged system is NaN.
template <class Exec, class A, class B, class X, class Info>
Kernel spd_solve(const Exec& exec, const A& a, const B& b, const X& x, const Info& info,
                 const SpdSolveOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse_in_solve<Exec, A, B, X, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_spd_solve_problem(detail::input(a), detail::input(b), detail::output(x),
                                              detail::output(info), options));
  }
}

}  // namespace shoal
