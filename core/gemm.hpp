#pragma once

#include <shoal/core/batch.hpp>
#include <shoal/core/coefficient.hpp>

namespace shoal {

struct GemmOptions {
  Coefficient alpha = 1;  ///< With zero, A and B are not read.
  Coefficient beta = 0;   ///< With zero, C is not read.
};

namespace detail {

/// C = alpha·A·B + beta·C. gemv, outer and gram reduce to it too, hence the label that varies.
template <class T>
struct GemmProblem {
  const char* label;
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> c;
  T alpha;
  T beta;

  [[nodiscard]] bool has_work() const {
    return batch.count() > 0 && c.rows > 0 && c.cols > 0 && !(a.cols == 0 && beta == T(1));
  }

  /// Kernels rely on this: alpha is zero exactly when the inner dimension is.
  [[nodiscard]] GemmProblem normalised() const {
    if (alpha != T(0) && a.cols > 0) return *this;
    return {label, batch, a.with(a.left_columns(0)), b.with(b.top_rows(0)), c, T(0), beta};
  }

  [[nodiscard]] Index largest_extent() const { return larger(larger(c.rows, c.cols), a.cols); }

  /// The same work, as Cᵀ = Bᵀ·Aᵀ.
  [[nodiscard]] GemmProblem transposed() const {
    return {label, batch, b.transposed(), a.transposed(), c.transposed(), alpha, beta};
  }

  /// Transposed if need be, such that C's columns are what lies side by side.
  [[nodiscard]] GemmProblem row_major() const {
    return distance_of(c.col_stride) <= distance_of(c.row_stride) ? *this : transposed();
  }
};

template <class T>
GemmProblem<T> make_gemm_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                 const Array<T>& c_array, const GemmOptions& options);

}  // namespace detail
}  // namespace shoal
