#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/inv.hpp>

namespace shoal {

/// The inverses X of A (…, n, n). X may be A itself. `info` (…) is as for `lu`, and the inverse of
/// a flagged matrix is NaN. To solve a system, `solve` is both faster and more accurate.
template <class Exec, class A, class X, class Info>
Kernel inv(const Exec& exec, const A& a, const X& x, const Info& info,
           const InvOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<X>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_inv_problem(detail::input(a), detail::output(x), detail::output(info)));
  }
}

}  // namespace shoal
