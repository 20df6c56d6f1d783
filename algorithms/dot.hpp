#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/dot.hpp>

namespace shoal {

/// The sums (…) of x[i]·y[i], for x and y (…, n).
template <class Exec, class X, class Y, class Result>
Kernel dot(const Exec& exec, const X& x, const Y& y, const Result& result,
           const DotOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<X, Holds::vectors>, In<Y, Holds::vectors>,
                                        Out<Result, Holds::scalars>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_dot_problem(detail::input(x), detail::input(y), detail::output(result),
                                        /*conjugate_x=*/false));
  }
}

/// The same with x conjugated: the inner products xᴴ·y.
template <class Exec, class X, class Y, class Result>
Kernel vdot(const Exec& exec, const X& x, const Y& y, const Result& result,
            const VdotOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<X, Holds::vectors>, In<Y, Holds::vectors>,
                                        Out<Result, Holds::scalars>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_dot_problem(detail::input(x), detail::input(y), detail::output(result),
                                        /*conjugate_x=*/true));
  }
}

}  // namespace shoal
