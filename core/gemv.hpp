#pragma once

#include <shoal/core/gemm.hpp>

namespace shoal {

struct GemvOptions {
  Coefficient alpha = 1;                     ///< With zero, A and x are not read.
  Coefficient beta = 0;                      ///< With zero, y is not read.
  Activation activation = Activation::none;  ///< For real types.

  bool operator==(const GemvOptions&) const = default;
};

namespace detail {

template <class T, class Result>
GemmProblem<T, Result> make_gemv_problem(const Array<const T>& a_array,
                                         const Array<const T>& x_array,
                                         const Array<const Result>* bias_array,
                                         const Array<Result>& y_array, const GemvOptions& options);

}  // namespace detail
}  // namespace shoal
