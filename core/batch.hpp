// The strided batch descriptor that every kernel works from.
#pragma once

#include <shoal/core/array.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail {

struct BatchIndex {
  Index along[max_batch_rank];
};

/// Neighbours along the first batch dimension, which share a SIMD vector or a CUDA block.
struct Group {
  BatchIndex first;
  int size;
};

/// A first batch dimension shorter than this leaves SIMD lanes and CUDA threads idle.
inline constexpr Index extent_that_fills_groups = 32;

/// The batch of a call, fastest dimension first. Dimensions that every operand steps through
/// evenly are merged, so most batches have one, and the others have extent 1.
struct BatchShape {
  Index extents[max_batch_rank] = {1, 1, 1, 1};

  SHOAL_INLINE Index count() const { return extents[0] * outer_count(); }

  SHOAL_INLINE BatchIndex index(Index position) const { return unravel(position, extents[0]); }

  SHOAL_INLINE Index group_count(int capacity) const {
    return divide_rounding_up(extents[0], capacity) * outer_count();
  }

  SHOAL_INLINE Group group(Index position, int capacity) const {
    BatchIndex first = unravel(position, divide_rounding_up(extents[0], capacity));
    first.along[0] *= capacity;
    return {first, static_cast<int>(smaller<Index>(capacity, extents[0] - first.along[0]))};
  }

 private:
  SHOAL_INLINE Index outer_count() const { return extents[1] * extents[2] * extents[3]; }

  SHOAL_INLINE BatchIndex unravel(Index position, Index first_extent) const {
    BatchIndex index{{position, 0, 0, 0}};
    if (position < first_extent) return index;  // Spares a flat batch the divisions.
    SHOAL_UNROLL
    for (int d = 0; d + 1 < max_batch_rank; ++d) {
      const Index extent = d == 0 ? first_extent : extents[d];
      index.along[d + 1] = index.along[d] / extent;
      index.along[d] %= extent;
    }
    return index;
  }
};

/// One operand across the batch: its first matrix, and the steps to the others. The step is zero
/// along a dimension that it is broadcast over.
template <class T>
struct MatrixBatch : Matrix<T> {
  Index batch_strides[max_batch_rank];

  SHOAL_INLINE Matrix<T> at(const BatchIndex& index) const {
    Matrix<T> matrix = *this;
    SHOAL_UNROLL
    for (int d = 0; d < max_batch_rank; ++d) matrix.data += index.along[d] * batch_strides[d];
    return matrix;
  }

  /// The step between the members of a Group.
  SHOAL_INLINE Index member_stride() const { return batch_strides[0]; }

  SHOAL_INLINE MatrixBatch transposed() const { return with(Matrix<T>::transposed()); }
  SHOAL_INLINE MatrixBatch adjoint() const { return with(Matrix<T>::adjoint()); }

  SHOAL_INLINE MatrixBatch<const T> read_only() const {
    MatrixBatch<const T> result{Matrix<T>::read_only(), {}};
    for (int d = 0; d < max_batch_rank; ++d) result.batch_strides[d] = batch_strides[d];
    return result;
  }

  /// The same steps, from another first matrix.
  SHOAL_INLINE MatrixBatch with(const Matrix<T>& first) const {
    MatrixBatch result = *this;
    static_cast<Matrix<T>&>(result) = first;
    return result;
  }
};

}  // namespace shoal::detail
