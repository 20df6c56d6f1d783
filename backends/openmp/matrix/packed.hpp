// Blocks of real matrices in scratch memory, widened, with rows of whole vectors.
#pragma once

#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/core/half.hpp>

namespace shoal::detail::openmp {

/// `cols` counts numbers, and a row's last vector may have spare lanes.
template <class Number>
struct Packed : Matrix<Number> {
  using Vector = Simd<Number>;

  Packed(const Matrix<Number>& numbers) : Matrix<Number>(numbers) {}
  Packed(Index max_rows, Index max_cols, Scratch& scratch) {
    const Index pitch = pitch_for(divide_rounding_up(max_cols, Vector::width)) * Vector::width;
    *this = Matrix<Number>{scratch.take<Number>(max_rows * pitch), max_rows, max_cols, pitch, 1};
  }

  [[nodiscard]] SHOAL_INLINE Matrix<Vector> vectors() const {
    return {reinterpret_cast<Vector*>(this->data), this->rows,
            divide_rounding_up(this->cols, Vector::width), this->row_stride / Vector::width, 1};
  }

  [[nodiscard]] Packed corner(Index row_count, Index col_count) const {
    return this->block(0, 0, row_count, col_count);
  }
};

/// Copies a matrix to the corner of `room`, with zeros in the spare lanes, and returns that corner.
template <class T>
Packed<Widened<T>> pack(const Matrix<const T>& from, const Packed<Widened<T>>& room);

/// The way back, which rounds.
template <class T>
void unpack(const Packed<Widened<T>>& from, const Matrix<T>& to);

enum class Sums { replace, add };

/// C = A·B or C + A·B. Each entry's terms are summed in order, before they meet C. A has any
/// strides.
template <class Number>
void multiply_packed(const Matrix<const Number>& a, const Packed<Number>& b,
                     const Packed<Number>& c, Sums sums);

}  // namespace shoal::detail::openmp
