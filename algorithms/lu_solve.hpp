#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/lu_solve.hpp>

namespace shoal {

/// Solves A·X = B, Aᵀ·X = B or Aᴴ·X = B, given the `factors` (…, n, n) and `pivots` (…, n) of A.
///
/// B and X are as for `solve`. A zero pivot gives infinities or NaN, and an entry of `pivots`
/// outside [0, n) gives NaN.
template <class Exec, class Factors, class Pivots, class B, class X>
Kernel lu_solve(const Exec& exec, const Factors& factors, const Pivots& pivots, const B& b,
                const X& x, const LuSolveOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse_in_solve<Exec, Factors, B, X, IntIn<Pivots, Holds::vectors>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_lu_solve_problem(detail::input(factors), detail::input(pivots),
                                             detail::input(b), detail::output(x), options));
  }
}

}  // namespace shoal
