#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/matrix_rank.hpp>

namespace shoal {

/// The ranks (…) of A (…, m, n). `info` (…) is as for `svd`, and a flagged matrix has rank 0.
template <class Exec, class A, class Rank, class Info>
Kernel matrix_rank(const Exec& exec, const A& a, const Rank& rank, const Info& info,
                   const MatrixRankOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, IntOut<Rank>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_matrix_rank_problem(detail::input(a), detail::output(rank),
                                                detail::output(info), options));
  }
}

}  // namespace shoal
