#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/rank.hpp>

namespace shoal {

struct PinvOptions {
  /// A singular value counts as zero unless it exceeds both `rtol` times the largest and `atol`.
  double rtol = default_rtol;
  double atol = 0;
  /// A is Hermitian. Only the named triangle is read, and the work is less.
  bool hermitian = false;
  Triangle triangle = Triangle::lower;

  bool operator==(const PinvOptions&) const = default;
};

namespace detail {

/// X = A⁺
template <class T>
struct PinvProblem {
  static constexpr const char* label = "shoal::pinv";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> x;
  MatrixBatch<int> info;
  RankRule rule;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
PinvProblem<T> make_pinv_problem(const Array<const T>& a_array, const Array<T>& x_array,
                                 const Array<int>& info_array, const PinvOptions& options);

}  // namespace detail
}  // namespace shoal
