#pragma once

#include <shoal/core/gemm.hpp>

namespace shoal {

struct GemvSoftmaxOptions {
  Coefficient alpha = 1;  ///< With zero, A and x are not read.

  bool operator==(const GemvSoftmaxOptions&) const = default;
};

namespace detail {

/// y = softmax(alpha·A·x + bias), where the softmax sees sums that were not rounded to T.
template <class T>
struct GemvSoftmaxProblem {
  static constexpr const char* label = "shoal::gemv_softmax";

  /// x is its B, and y its C. It has no beta and no activation.
  GemmProblem<T> product;
  BatchShape batch = product.batch;

  [[nodiscard]] bool has_work() const { return product.has_work(); }
};

template <class T>
GemvSoftmaxProblem<T> make_gemv_softmax_problem(const Array<const T>& a_array,
                                                const Array<const T>& x_array,
                                                const Array<const T>* bias_array,
                                                const Array<T>& y_array,
                                                const GemvSoftmaxOptions& options);

}  // namespace detail
}  // namespace shoal
