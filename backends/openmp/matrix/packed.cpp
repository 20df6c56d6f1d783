#include <shoal/backends/openmp/matrix/packed.hpp>

#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/simd/widening.hpp>

namespace shoal::detail::openmp {
namespace {

/// Its squares are then transposed in registers.
template <class Element>
bool lies_by_columns(const Matrix<Element>& matrix) {
  return matrix.row_stride == 1 && matrix.col_stride != 1 && matrix.rows > 1;
}

/// Calls `move(first row, vector, rows, columns)`. The extents of a whole square are constants.
template <int Width, class Element, class Move>
SHOAL_FLATTEN void for_each_square(Matrix<Element> matrix, const Move& move) {
  for (Index v = 0; v * Width < matrix.cols; ++v) {
    for (Index top = 0; top < matrix.rows; top += Width) {
      const Matrix<Element> rest = matrix.from(top, v * Width);
      if (rest.shorter_side() >= Width) {
        move(top, v, Constant<Width>(), Constant<Width>());
      } else {
        move(top, v, rest.rows, rest.cols);
      }
    }
  }
}

template <int Rows, int Vectors, class Number>
SHOAL_INLINE void multiply_packed_tile(const Matrix<const Number>& a, const Matrix<Simd<Number>>& b,
                                       const Matrix<Simd<Number>>& c, Sums kind) {
  using Vector = Simd<Number>;
  Vector sums[Rows * Vectors];
  SHOAL_UNROLL
  for (Vector& sum : sums) sum = 0;
#pragma GCC unroll 2
  for (Index p = 0; p < a.cols; ++p) {
    Vector row[Vectors];
    SHOAL_UNROLL
    for (int v = 0; v < Vectors; ++v) row[v] = loaded_once((&b[p])[v]);
    SHOAL_UNROLL
    for (int s = 0; s < Rows * Vectors; ++s)
      add_product(sums[s], Vector(a(s / Vectors, p)), row[s % Vectors]);
  }
  SHOAL_UNROLL
  for (int s = 0; s < Rows * Vectors; ++s) {
    Vector& entry = c(s / Vectors, s % Vectors);
    entry = kind == Sums::add ? entry + sums[s] : sums[s];
  }
}

}  // namespace

template <class T>
Packed<Widened<T>> pack(const Matrix<const T>& from, const Packed<Widened<T>>& room) {
  constexpr int width = WideVector<T>::width;
  const Packed<Widened<T>> packed = room.corner(from.rows, from.cols);
  const Matrix<WideVector<T>> to = packed.vectors();
  if (!lies_by_columns(from)) {
    for (Index i = 0; i < to.rows; ++i) {
      for (Index v = 0; v < to.cols; ++v)
        to(i, v) = load_run(&from(i, v * width), from.col_stride, from.cols - v * width);
    }
    return packed;
  }
  for_each_square<width>(from, [&, from, to](Index top, Index v, auto rows, auto cols) {
    WideVector<T> square[width];
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k)
      square[k] = k < cols ? load_run(&from(top, v * width + k), 1, rows) : 0;
    transpose_square(square);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      if (k < rows) to(top + k, v) = square[k];
    }
  });
  return packed;
}

template <class T>
void unpack(const Packed<Widened<T>>& from, const Matrix<T>& to) {
  constexpr int width = WideVector<T>::width;
  const Matrix<WideVector<T>> vectors = from.corner(to.rows, to.cols).vectors();
  if (!lies_by_columns(to)) {
    for (Index i = 0; i < to.rows; ++i) {
      for (Index v = 0; v < vectors.cols; ++v)
        store_run(&to(i, v * width), to.col_stride, to.cols - v * width, vectors(i, v));
    }
    return;
  }
  for_each_square<width>(to, [&, to, vectors](Index top, Index v, auto rows, auto cols) {
    WideVector<T> square[width];
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) square[k] = k < rows ? vectors(top + k, v) : 0;
    transpose_square(square);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      if (k < cols) store_run(&to(top, v * width + k), 1, rows, square[k]);
    }
  });
}

template <class Number>
SHOAL_FLATTEN void multiply_packed(const Matrix<const Number>& a, const Packed<Number>& b,
                                   const Packed<Number>& c, Sums sums) {
  const Matrix<Simd<Number>> right = b.vectors();
  const Matrix<Simd<Number>> result = c.vectors();
  in_pieces<product_vectors>(right.cols, [&]<int Vectors>(Index v, Constant<Vectors>) {
    in_pieces_and_rest<product_rows<Number>(Vectors)>(a.rows, [&]<int Rows>(Index i,
                                                                            Constant<Rows>) {
      multiply_packed_tile<Rows, Vectors>(a.from(i, 0), right.from(0, v), result.from(i, v), sums);
    });
  });
}

// For every type, since a 16-bit one needs float even in a build without that.
#define SHOAL_INSTANTIATE_PACKING(T) SHOAL_INSTANTIATE_ONE(T, pack) SHOAL_INSTANTIATE_ONE(T, unpack)
SHOAL_INSTANTIATE_PACKING(float)
SHOAL_INSTANTIATE_PACKING(double)
SHOAL_INSTANTIATE_PACKING(float16)
SHOAL_INSTANTIATE_PACKING(bfloat16)
SHOAL_INSTANTIATE_ONE(float, multiply_packed)
SHOAL_INSTANTIATE_ONE(double, multiply_packed)

}  // namespace shoal::detail::openmp
