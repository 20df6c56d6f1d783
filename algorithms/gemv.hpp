#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/gemv.hpp>

namespace shoal {

/// y = alpha·A·x + beta·y, for A (…, m, n), x (…, n) and y (…, m).
template <class Exec, class A, class X, class Y>
Kernel gemv(const Exec& exec, const A& a, const X& x, const Y& y, const GemvOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, In<X, Holds::vectors>, Out<Y, Holds::vectors>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_gemv_problem(detail::input(a), detail::input(x), detail::output(y), options));
  }
}

}  // namespace shoal
