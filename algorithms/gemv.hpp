#pragma once

#include <shoal/algorithms/product.hpp>
#include <shoal/core/gemv.hpp>

namespace shoal {
namespace detail {

template <class Exec, class A, class X, class Y, class... Bias>
Kernel gemv_with(const GemvOptions& options, const Exec& exec, const A& a, const X& x, const Y& y,
                 const Bias&... bias) {
  constexpr Misuse misuse = find_misuse_in_product<Holds::vectors, Exec, A, X, Y, Bias...>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_gemv_problem(detail::input(a), detail::input(x),
                                         address_or_null<ScalarOf<Y>>(detail::input(bias)...),
                                         detail::output(y), options));
  }
}

}  // namespace detail

/// y = activation(alpha·A·x + beta·y), for A (…, m, n), x (…, n) and y (…, m).
template <class Exec, class A, class X, class Y>
Kernel gemv(const Exec& exec, const A& a, const X& x, const Y& y, const GemvOptions& options = {}) {
  return detail::gemv_with(options, exec, a, x, y);
}

/// y = activation(alpha·A·x + beta·y + bias), where the bias broadcasts to y.
template <class Exec, class A, class X, class Bias, class Y>
Kernel gemv(const Exec& exec, const A& a, const X& x, const Bias& bias, const Y& y,
            const GemvOptions& options = {}) {
  return detail::gemv_with(options, exec, a, x, y, bias);
}

}  // namespace shoal
