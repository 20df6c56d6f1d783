#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct LuOptions {};

namespace detail {

/// P·A = L·U
template <class T>
struct LuProblem {
  static constexpr const char* label = "shoal::lu";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> factors;
  MatrixBatch<int> pivots;
  MatrixBatch<int> info;
  /// The number that `pivots` gives the first row, which is 1 for Fortran.
  int pivot_base = 0;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
LuProblem<T> make_lu_problem(const Array<const T>& a_array, const Array<T>& factors_array,
                             const Array<int>& pivots_array, const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
