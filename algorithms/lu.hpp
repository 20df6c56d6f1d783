#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/lu.hpp>

namespace shoal {

/// Factors A (…, m, n) as P·A = L·U, with partial pivoting. `factors` holds U, and below it L
/// without its unit diagonal. It may be `a` itself.
///
/// Step k exchanged row k with row `pivots`[k] (…, min(m, n)), counted from 0. `info` (…) gets 0,
/// the 1-based position of the first zero pivot, or `info_not_finite`. A singular matrix still gets
/// its factors.
template <class Exec, class A, class Factors, class Pivots, class Info>
Kernel lu(const Exec& exec, const A& a, const Factors& factors, const Pivots& pivots,
          const Info& info, const LuOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, Out<Factors>, IntOut<Pivots, Holds::vectors>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_lu_problem(detail::input(a), detail::output(factors),
                                       detail::output(pivots), detail::output(info)));
  }
}

}  // namespace shoal
