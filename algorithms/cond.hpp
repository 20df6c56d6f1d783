#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/cond.hpp>

namespace shoal {

/// The real condition numbers (…) of A (…, m, n). That of a singular matrix is
/// about 1/ε or infinite, and is not flagged. `info` (…) is as for `svd`.
template <class Exec, class A, class Result, class Info>
Kernel cond(const Exec& exec, const A& a, const Result& result, const Info& info,
            const CondOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, RealOut<Result, Holds::scalars>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_cond_problem(detail::input(a), detail::output(result), detail::output(info), options));
  }
}

}  // namespace shoal
