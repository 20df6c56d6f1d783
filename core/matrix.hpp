#pragma once

#include <type_traits>

#include <shoal/core/complex.hpp>

namespace shoal::detail {

/// One strided matrix, not owned. A vector is a matrix of one column.
template <class T>
struct Matrix {
  using Value = std::remove_const_t<T>;

  T* data;
  Index rows;
  Index cols;
  Index row_stride;
  Index col_stride;
  bool conjugated = false;

  /// The entry as it is stored.
  SHOAL_INLINE T& operator()(Index i, Index j) const {
    return data[i * row_stride + j * col_stride];
  }

  /// The entry as it is meant, with the conjugation applied.
  SHOAL_INLINE Value value(Index i, Index j) const {
    const Value stored = (*this)(i, j);
    return conjugated ? conjugate(stored) : stored;
  }

  /// The block that starts at (i, j), cut short at the matrix's edges.
  SHOAL_INLINE Matrix block(Index i, Index j, Index max_rows, Index max_cols) const {
    return {data + i * row_stride + j * col_stride,
            smaller(max_rows, rows - i),
            smaller(max_cols, cols - j),
            row_stride,
            col_stride,
            conjugated};
  }

  SHOAL_INLINE Matrix transposed() const {
    return {data, cols, rows, col_stride, row_stride, conjugated};
  }

  SHOAL_INLINE Matrix adjoint() const {
    return {data, cols, rows, col_stride, row_stride, !conjugated};
  }

  SHOAL_INLINE Matrix<const T> read_only() const {
    return {data, rows, cols, row_stride, col_stride, conjugated};
  }
};

/// The entries of a matrix that a kernel reads or writes.
enum class Part { all, lower, strictly_lower };

/// One past the last column of row `i` that belongs to the part.
SHOAL_INLINE Index end_of_row(Part part, Index i, Index cols) {
  if (part == Part::all) return cols;
  return smaller(part == Part::lower ? i + 1 : i, cols);
}

/// The first row of column `j` that belongs to the part.
SHOAL_INLINE Index start_of_column(Part part, Index j) {
  if (part == Part::all) return 0;
  return part == Part::lower ? j : j + 1;
}

}  // namespace shoal::detail
