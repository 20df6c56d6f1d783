#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/cholesky.hpp>

namespace shoal {

/// Factors Hermitian positive definite matrices A (…, n, n) as L·Lᴴ, or as Uᴴ·U on request.
///
/// The other triangle of `factor` is zeroed, unless `factor` is `a` itself. `info` (…) gets 0, the
/// order of the first leading minor that is not positive, or `info_not_finite`. The factor of a
/// flagged matrix is NaN.
template <class Exec, class A, class Factor, class Info>
Kernel cholesky(const Exec& exec, const A& a, const Factor& factor, const Info& info,
                const CholeskyOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<Factor>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_cholesky_problem(detail::input(a), detail::output(factor),
                                             detail::output(info), options));
  }
}

}  // namespace shoal
