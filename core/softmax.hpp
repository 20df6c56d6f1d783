#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/half.hpp>

namespace shoal {

struct SoftmaxOptions {
  /// The output's dimension to normalise along. A negative one counts from the last.
  int axis = -1;

  bool operator==(const SoftmaxOptions&) const = default;
};

namespace detail {

/// Whether a softmax gives probabilities or their logarithms.
enum class SoftmaxScale { linear, logarithmic };

/// The operands are batches of vectors, which are called rows.
template <class T>
struct SoftmaxProblem {
  const char* label;
  SoftmaxScale scale;
  BatchShape batch;
  MatrixBatch<const T> x;
  MatrixBatch<T> y;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && y.rows > 0; }
};

/// dx, from the forward pass's result y and the gradient dy.
template <class T>
struct SoftmaxBackwardProblem {
  const char* label;
  SoftmaxScale scale;
  BatchShape batch;
  MatrixBatch<const T> y;
  MatrixBatch<const T> dy;
  MatrixBatch<T> dx;

  [[nodiscard]] bool has_work() const { return batch.count() > 0 && dx.rows > 0; }
};

template <class T>
SoftmaxProblem<T> make_softmax_problem(SoftmaxScale scale, const Array<const T>& x_array,
                                       const Array<T>& y_array, const SoftmaxOptions& options);

template <class T>
SoftmaxBackwardProblem<T> make_softmax_backward_problem(SoftmaxScale scale,
                                                        const Array<const T>& y_array,
                                                        const Array<const T>& dy_array,
                                                        const Array<T>& dx_array,
                                                        const SoftmaxOptions& options);

}  // namespace detail
}  // namespace shoal
