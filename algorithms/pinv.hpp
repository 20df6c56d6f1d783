#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/pinv.hpp>

namespace shoal {

/// The pseudo-inverses X (…, n, m) of A (…, m, n). X may be A itself, if square.
/// `info` (…) is as for `svd`.
template <class Exec, class A, class X, class Info>
Kernel pinv(const Exec& exec, const A& a, const X& x, const Info& info,
            const PinvOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<X>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_pinv_problem(detail::input(a), detail::output(x), detail::output(info), options));
  }
}

}  // namespace shoal
