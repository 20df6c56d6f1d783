#pragma once

#include <shoal/algorithms/product.hpp>
#include <shoal/core/gemv_softmax.hpp>

namespace shoal {
namespace detail {

template <class Exec, class A, class X, class Y, class... Bias>
Kernel gemv_softmax_with(const GemvSoftmaxOptions& options, const Exec& exec, const A& a,
                         const X& x, const Y& y, const Bias&... bias) {
  constexpr Misuse misuse =
      find_misuse<Exec, RealsIn<A>, RealsIn<X, Holds::vectors>, RealsOut<Y, Holds::vectors>,
                  RealsIn<Bias, smaller(Holds::vectors, innermost<Bias>)>...>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_gemv_softmax_problem(detail::input(a), detail::input(x),
                                  address_or_null<ScalarOf<Y>>(detail::input(bias)...),
                                  detail::output(y), options));
  }
}

}  // namespace detail

/// y = softmax(alpha·A·x) in one kernel, for real A (…, m, n), x (…, n) and y (…, m).
template <class Exec, class A, class X, class Y>
Kernel gemv_softmax(const Exec& exec, const A& a, const X& x, const Y& y,
                    const GemvSoftmaxOptions& options = {}) {
  return detail::gemv_softmax_with(options, exec, a, x, y);
}

/// y = softmax(alpha·A·x + bias), where the bias broadcasts to y.
template <class Exec, class A, class X, class Bias, class Y>
Kernel gemv_softmax(const Exec& exec, const A& a, const X& x, const Bias& bias, const Y& y,
                    const GemvSoftmaxOptions& options = {}) {
  return detail::gemv_softmax_with(options, exec, a, x, y, bias);
}

}  // namespace shoal
