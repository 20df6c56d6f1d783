#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/solve_triangular.hpp>

namespace shoal {

/// Solves A·X = B, or X·A = B on request, for triangular matrices A (…, n, n).
///
/// B and X hold vectors (…, n) if B has exactly one dimension fewer than A, and otherwise matrices.
/// X may be B itself. A zero on the diagonal gives infinities or NaN.
template <class Exec, class A, class B, class X>
Kernel solve_triangular(const Exec& exec, const A& a, const B& b, const X& x,
                        const SolveTriangularOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse_in_solve<Exec, A, B, X>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_solve_triangular_problem(detail::input(a), detail::input(b),
                                                     detail::output(x), options));
  }
}

}  // namespace shoal
