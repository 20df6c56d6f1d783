#pragma once

#include <shoal/core/batch.hpp>

namespace shoal {

struct DotOptions {};
struct VdotOptions {};

namespace detail {

/// Σ x[i]·y[i], with x conjugated for vdot.
template <class T>
struct DotProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> x;
  MatrixBatch<const T> y;
  MatrixBatch<T> result;

  [[nodiscard]] bool has_work() const { return batch.count() > 0; }
};

template <class T>
DotProblem<T> make_dot_problem(const Array<const T>& x_array, const Array<const T>& y_array,
                               const Array<T>& result_array, bool conjugate_x);

}  // namespace detail
}  // namespace shoal
