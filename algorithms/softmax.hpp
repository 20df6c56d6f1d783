#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/softmax.hpp>

namespace shoal {
namespace detail {

template <class Argument>
using RowsIn = RealsIn<Argument, Holds::vectors>;
template <class Argument>
using RowsOut = RealsOut<Argument, Holds::vectors>;

template <class Exec, class X, class Y>
Kernel softmax_on(SoftmaxScale scale, const Exec& exec, const X& x, const Y& y,
                  const SoftmaxOptions& options) {
  constexpr Misuse misuse = find_misuse<Exec, RowsIn<X>, RowsOut<Y>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_softmax_problem(scale, detail::input(x), detail::output(y), options));
  }
}

template <class Exec, class Y, class Dy, class Dx>
Kernel softmax_backward_on(SoftmaxScale scale, const Exec& exec, const Y& y, const Dy& dy,
                           const Dx& dx, const SoftmaxOptions& options) {
  constexpr Misuse misuse = find_misuse<Exec, RowsIn<Y>, RowsIn<Dy>, RowsOut<Dx>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_softmax_backward_problem(scale, detail::input(y), detail::input(dy),
                                                     detail::output(dx), options));
  }
}

}  // namespace detail

/// y = exp(x) / Σ exp(x) along an axis, without overflow. y may be the same View as x.
template <class Exec, class X, class Y>
Kernel softmax(const Exec& exec, const X& x, const Y& y, const SoftmaxOptions& options = {}) {
  return detail::softmax_on(detail::SoftmaxScale::linear, exec, x, y, options);
}

/// y = x − log Σ exp(x).
template <class Exec, class X, class Y>
Kernel log_softmax(const Exec& exec, const X& x, const Y& y, const SoftmaxOptions& options = {}) {
  return detail::softmax_on(detail::SoftmaxScale::logarithmic, exec, x, y, options);
}

/// dx = y·(dy − Σ y·dy), where y is softmax's result. dx may be the same View as y or dy.
template <class Exec, class Y, class Dy, class Dx>
Kernel softmax_backward(const Exec& exec, const Y& y, const Dy& dy, const Dx& dx,
                        const SoftmaxOptions& options = {}) {
  return detail::softmax_backward_on(detail::SoftmaxScale::linear, exec, y, dy, dx, options);
}

/// dx = dy − exp(y)·Σ dy, where y is log_softmax's result.
template <class Exec, class Y, class Dy, class Dx>
Kernel log_softmax_backward(const Exec& exec, const Y& y, const Dy& dy, const Dx& dx,
                            const SoftmaxOptions& options = {}) {
  return detail::softmax_backward_on(detail::SoftmaxScale::logarithmic, exec, y, dy, dx, options);
}

}  // namespace shoal
