#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct InvOptions {};

namespace detail {

/// X = A⁻¹
template <class T>
struct InvProblem {
  static constexpr const char* label = "shoal::inv";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<T> x;
  MatrixBatch<int> info;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
InvProblem<T> make_inv_problem(const Array<const T>& a_array, const Array<T>& x_array,
                               const Array<int>& info_array);

}  // namespace detail
}  // namespace shoal
