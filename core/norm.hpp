#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct NormOptions {
  Norm kind = Norm::frobenius;

  bool operator==(const NormOptions&) const = default;
};

namespace detail {

/// A vector is a matrix of one column.
template <class T>
struct NormProblem {
  static constexpr const char* label = "shoal::norm";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<RealOf<T>> result;
  Norm kind;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
NormProblem<T> make_norm_problem(const Array<const T>& a_array, Holds holds,
                                 const Array<RealOf<T>>& result_array, const NormOptions& options);

}  // namespace detail
}  // namespace shoal
