#pragma once

#include <type_traits>

#include <shoal/core/complex.hpp>
#include <shoal/core/options.hpp>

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

  /// An entry of a vector.
  SHOAL_INLINE T& operator[](Index i) const { return data[i * row_stride]; }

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

  /// Everything from (i, j) to the bottom right corner.
  SHOAL_INLINE Matrix from(Index i, Index j) const { return block(i, j, rows, cols); }
  SHOAL_INLINE Matrix column(Index j) const { return block(0, j, rows, 1); }
  SHOAL_INLINE Matrix left_columns(Index count) const { return block(0, 0, rows, count); }
  SHOAL_INLINE Matrix top_rows(Index count) const { return block(0, 0, count, cols); }

  SHOAL_INLINE Index shorter_side() const { return smaller(rows, cols); }

  SHOAL_INLINE Matrix transposed() const {
    return {data, cols, rows, col_stride, row_stride, conjugated};
  }

  SHOAL_INLINE Matrix adjoint() const {
    return {data, cols, rows, col_stride, row_stride, !conjugated};
  }

  SHOAL_INLINE Matrix conjugate_view() const { return adjoint().transposed(); }

  SHOAL_INLINE Matrix<const T> read_only() const {
    return {data, rows, cols, row_stride, col_stride, conjugated};
  }
};

/// For finding the dimension along which entries lie closest. One that is never stepped along, or
/// is broadcast, has a stride of zero and comes last.
SHOAL_INLINE Index distance_of(Index stride) {
  if (stride == 0) return INT64_MAX;
  return stride < 0 ? -stride : stride;
}

template <class T>
SHOAL_INLINE Matrix<T> with_op(Op op, const Matrix<T>& a) {
  if (op == Op::plain) return a;
  return op == Op::transpose ? a.transposed() : a.adjoint();
}

/// A Hermitian matrix, or a factor of one, with the named triangle as its lower one.
template <class Matrices>
SHOAL_INLINE Matrices as_lower(const Matrices& a, Triangle triangle) {
  return triangle == Triangle::upper ? a.adjoint() : a;
}

/// Column after column, without gaps.
template <class T>
SHOAL_INLINE Matrix<T> columns_at(T* memory, Index rows, Index cols = 1) {
  return {memory, rows, cols, 1, rows};
}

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
