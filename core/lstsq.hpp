#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/rank.hpp>

namespace shoal {

struct LstsqOptions {
  /// A singular value counts as zero unless it exceeds both `rtol` times the largest and `atol`.
  double rtol = default_rtol;
  double atol = 0;

  bool operator==(const LstsqOptions&) const = default;
};

namespace detail {

/// X = A⁺·B
template <class T>
struct LstsqProblem {
  static constexpr const char* label = "shoal::lstsq";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  MatrixBatch<int> rank;
  MatrixBatch<int> info;
  RankRule rule;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
LstsqProblem<T> make_lstsq_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                   const Array<T>& x_array, const Array<int>& rank_array,
                                   const Array<int>& info_array, const LstsqOptions& options);

}  // namespace detail
}  // namespace shoal
