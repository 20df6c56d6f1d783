#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/algorithms/dense/sums.hpp>
#include <shoal/core/half.hpp>

namespace shoal::detail::dense {

struct Unchanged {
  template <class Sum>
  SHOAL_INLINE Sum operator()(Sum entry, Index /*i*/, Index /*j*/) const {
    return entry;
  }
};

/// C = last(alpha·A·B + beta·C), a few entries at a time. A zero coefficient keeps what it
/// multiplies from being read.
template <class T, class Result = T, class Last = Unchanged>
struct Product {
  using Wide = Widened<T>;

  Wide alpha;
  Matrix<const T> a;
  Matrix<const T> b;
  Wide beta;
  Matrix<Result> c;
  Last last{};

  /// Writes an entry of C, given its sum of products.
  SHOAL_INLINE void finish(Index i, Index j, Wide sum) const {
    Wide entry = depth() > 0 ? alpha * sum : Wide(0);
    if (beta != Wide(0)) add_product(entry, beta, Wide(c(i, j)));
    c(i, j) = last(entry, i, j);
  }

  /// Computes Rows×Cols entries in registers. C is cut into equal bands of rows and of columns, and
  /// this takes place (i, j) of each, so that neighbouring lanes read neighbouring entries.
  template <int Rows, int Cols>
  SHOAL_INLINE void compute(Index i, Index j) const {
    const Index row_band = divide_rounding_up(c.rows, Rows);
    const Index col_band = divide_rounding_up(c.cols, Cols);
    Wide sums[Rows * Cols];
    SHOAL_UNROLL
    for (int s = 0; s < Rows * Cols; ++s) sums[s] = Wide(0);

    for (Index p = 0; p < depth(); ++p) {
      // Past the edge, the last row or column is read again and the result dropped.
      Wide left[Rows];
      Wide right[Cols];
      SHOAL_UNROLL
      for (int r = 0; r < Rows; ++r) left[r] = a.value(smaller(i + r * row_band, c.rows - 1), p);
      SHOAL_UNROLL
      for (int k = 0; k < Cols; ++k) right[k] = b.value(p, smaller(j + k * col_band, c.cols - 1));
      SHOAL_UNROLL
      for (int s = 0; s < Rows * Cols; ++s) add_product(sums[s], left[s / Cols], right[s % Cols]);
    }

    SHOAL_UNROLL
    for (int s = 0; s < Rows * Cols; ++s) {
      const Index row = i + s / Cols * row_band;
      const Index col = j + s % Cols * col_band;
      if (row < c.rows && col < c.cols) finish(row, col, sums[s]);
    }
  }

  SHOAL_INLINE Index depth() const { return alpha == Wide(0) ? 0 : a.cols; }
};

template <class Worker, class T>
KOKKOS_FUNCTION void gemm(const Worker& worker, const Product<T>& product) {
  for_each_entry(worker, product.c,
                 [&](Index i, Index j) { product.template compute<1, 1>(i, j); });
}

}  // namespace shoal::detail::dense
