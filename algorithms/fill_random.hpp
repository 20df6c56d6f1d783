#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/fill_random.hpp>

namespace shoal {
namespace detail {

template <Holds Items, class Exec, class A>
Kernel fill_random_items(const Exec& exec, const A& a, const FillRandomOptions& options) {
  constexpr Misuse misuse = find_misuse<Exec, Out<A, Items>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_fill_random_problem(detail::output(a), Items, options));
  }
}

}  // namespace detail

/// Fills A (…, m, n) with random matrices. Each depends only on the options and on its index in the
/// batch (last batch dimension fastest), whatever the layout and the execution space.
template <class Exec, class A>
Kernel fill_random(const Exec& exec, const A& a, const FillRandomOptions& options = {}) {
  return detail::fill_random_items<detail::Holds::matrices>(exec, a, options);
}

/// The same for vectors (…, n). They equal the first columns of the matrices of the same seed.
template <class Exec, class A>
Kernel fill_random_vectors(const Exec& exec, const A& a, const FillRandomOptions& options = {}) {
  return detail::fill_random_items<detail::Holds::vectors>(exec, a, options);
}

}  // namespace shoal
