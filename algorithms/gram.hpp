#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/gram.hpp>

namespace shoal {

/// G = Aᴴ·A (…, n, n), or A·Aᴴ (…, m, m) on request, for A (…, m, n). G is exactly Hermitian.
template <class Exec, class A, class G>
Kernel gram(const Exec& exec, const A& a, const G& g, const GramOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<G>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    const auto problem = make_gram_problem(detail::input(a), detail::output(g), options);
    const Kernel kernel = detail::run(detail::as_launch(exec), problem.product);
    detail::run(detail::as_launch(exec), problem);
    return kernel;
  }
}

}  // namespace shoal
