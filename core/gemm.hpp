#pragma once

#include <shoal/core/coefficient.hpp>
#include <shoal/core/epilogue.hpp>

namespace shoal {

struct GemmOptions {
  Coefficient alpha = 1;                     ///< With zero, A and B are not read.
  Coefficient beta = 0;                      ///< With zero, C is not read.
  Activation activation = Activation::none;  ///< For real types.

  bool operator==(const GemmOptions&) const = default;
};

namespace detail {

/// C = epilogue(alpha·A·B + beta·C). gemv, outer and gram reduce to it too, hence the label that
/// varies. `Result` is T, or float if T has 16 bits.
template <class T, class Result = T>
struct GemmProblem {
  using Sum = Widened<T>;

  const char* label;
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<Result> c;
  Sum alpha;
  Sum beta;
  Epilogue<Result> epilogue{};

  [[nodiscard]] bool has_work() const {
    const bool keeps_c = a.cols == 0 && beta == Sum(1) && !epilogue.is_active();
    return batch.count() > 0 && c.rows > 0 && c.cols > 0 && !keeps_c;
  }

  /// Kernels rely on this: alpha is zero exactly when the inner dimension is.
  [[nodiscard]] GemmProblem normalised() const {
    if (alpha != Sum(0) && a.cols > 0) return *this;
    return {label, batch,   a.with(a.left_columns(0)), b.with(b.top_rows(0)), c, Sum(0),
            beta,  epilogue};
  }

  [[nodiscard]] Index largest_extent() const { return larger(larger(c.rows, c.cols), a.cols); }

  /// The same work, as Cᵀ = Bᵀ·Aᵀ.
  [[nodiscard]] GemmProblem transposed() const {
    return {label,          batch, b.transposed(), a.transposed(),
            c.transposed(), alpha, beta,           epilogue.transposed()};
  }

  /// Transposed if need be, such that C's columns are what lies side by side.
  [[nodiscard]] GemmProblem row_major() const {
    return distance_of(c.col_stride) <= distance_of(c.row_stride) ? *this : transposed();
  }
};

/// `bias_array` is null if there is none.
template <class T, class Result>
GemmProblem<T, Result> make_gemm_problem(const Array<const T>& a_array,
                                         const Array<const T>& b_array,
                                         const Array<const Result>* bias_array,
                                         const Array<Result>& c_array, const GemmOptions& options);

}  // namespace detail
}  // namespace shoal
