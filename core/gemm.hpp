#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/coefficient.hpp>

namespace shoal {

struct GemmOptions {
  Coefficient alpha = 1;  ///< With zero, A and B are not read.
  Coefficient beta = 0;   ///< With zero, C is not read.
};

namespace detail {

/// C = alpha·A·B + beta·C. When alpha is zero, so is the inner dimension, and the reverse.
template <class T>
struct GemmProblem {
  static constexpr const char* label = "shoal::gemm";

  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> c;
  T alpha;
  T beta;

  [[nodiscard]] bool has_work() const {
    return batch.count() > 0 && c.rows > 0 && c.cols > 0 && !(a.cols == 0 && beta == T(1));
  }

  [[nodiscard]] Index largest_extent() const { return larger(larger(c.rows, c.cols), a.cols); }

  /// Cᵀ = Bᵀ·Aᵀ: the same work, for a kernel that prefers C's other orientation.
  [[nodiscard]] GemmProblem transposed() const {
    return {batch, b.transposed(), a.transposed(), c.transposed(), alpha, beta};
  }
};

template <class T>
GemmProblem<T> make_gemm_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                 const Array<T>& c_array, const GemmOptions& options);

}  // namespace detail
}  // namespace shoal
