#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/outer.hpp>

namespace shoal {

/// A = alpha·x·yᵀ + beta·A, for x (…, m), y (…, n) and A (…, m, n).
template <class Exec, class X, class Y, class A>
Kernel outer(const Exec& exec, const X& x, const Y& y, const A& a,
             const OuterOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<X, Holds::vectors>, In<Y, Holds::vectors>, Out<A>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_outer_problem(detail::input(x), detail::input(y), detail::output(a), options));
  }
}

}  // namespace shoal
