#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct CondOptions {
  /// Any but `two` needs square matrices.
  Norm kind = Norm::two;

  bool operator==(const CondOptions&) const = default;
};

namespace detail {

/// ‖A‖·‖A⁻¹‖
template <class T>
struct CondProblem {
  static constexpr const char* label = "shoal::cond";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<RealOf<T>> result;
  MatrixBatch<int> info;
  Norm kind;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
CondProblem<T> make_cond_problem(const Array<const T>& a_array,
                                 const Array<RealOf<T>>& result_array, const Array<int>& info_array,
                                 const CondOptions& options);

}  // namespace detail
}  // namespace shoal
