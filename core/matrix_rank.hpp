#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/rank.hpp>

namespace shoal {

struct MatrixRankOptions {
  /// A singular value counts as zero unless it exceeds both `rtol` times the largest and `atol`.
  double rtol = default_rtol;
  double atol = 0;
  /// A is Hermitian. Only the named triangle is read, and the work is less.
  bool hermitian = false;
  Triangle triangle = Triangle::lower;

  bool operator==(const MatrixRankOptions&) const = default;
};

namespace detail {

/// The number of singular values that count.
template <class T>
struct MatrixRankProblem {
  static constexpr const char* label = "shoal::matrix_rank";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<int> rank;
  MatrixBatch<int> info;
  RankRule rule;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
MatrixRankProblem<T> make_matrix_rank_problem(const Array<const T>& a_array,
                                              const Array<int>& rank_array,
                                              const Array<int>& info_array,
                                              const MatrixRankOptions& options);

}  // namespace detail
}  // namespace shoal
