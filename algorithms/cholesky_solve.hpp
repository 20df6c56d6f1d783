#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/cholesky_solve.hpp>

namespace shoal {

/// Solves A·X = B, given the Cholesky factor (…, n, n) of A.
///
/// B and X hold vectors (…, n) if B has exactly one dimension fewer than the factor, and otherwise
/// matrices (…, n, k). X may be B itself.
template <class Exec, class Factor, class B, class X>
Kernel cholesky_solve(const Exec& exec, const Factor& factor, const B& b, const X& x,
                      const CholeskySolveOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse_in_solve<Exec, Factor, B, X>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_cholesky_solve_problem(detail::input(factor), detail::input(b),
                                                   detail::output(x), options));
  }
}

}  // namespace shoal
