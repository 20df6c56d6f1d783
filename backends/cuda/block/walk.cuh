// How a block's threads share out a group of matrices, so that a warp's accesses coalesce.
#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>
#include <shoal/core/batch.hpp>

namespace shoal::detail::cuda {

/// What differs between neighbouring threads. Each thread takes one row or column of one matrix.
enum class Walk { columns, rows, members };

/// Neighbouring threads take whatever is closest in memory.
template <class T>
Walk walk_for(const MatrixBatch<T>& batch) {
  const Index between_columns = distance_of(batch.col_stride);
  const Index between_rows = distance_of(batch.row_stride);
  if (distance_of(batch.member_stride()) < smaller(between_columns, between_rows))
    return Walk::members;
  return between_rows < between_columns ? Walk::rows : Walk::columns;
}

/// The row or column that this thread takes.
struct Line {
  int member;
  int index;
  bool is_row;

  /// Its entries that belong to the part. There are none if it lies outside the group.
  template <class T>
  __device__ GlobalLine<T> in(const MatrixBatch<T>& batch, const Group& group,
                              Part part = Part::all) const {
    const Matrix<T> matrix = batch.at(group.first);
    const bool exists = member < group.size && index < (is_row ? matrix.rows : matrix.cols);
    const Index end = is_row ? end_of_row(part, index, matrix.cols) : matrix.rows;
    return {.first = matrix.data + member * batch.member_stride() +
                     index * (is_row ? matrix.row_stride : matrix.col_stride),
            .step = is_row ? matrix.col_stride : matrix.row_stride,
            .begin = is_row ? 0 : static_cast<int>(start_of_column(part, index)),
            .end = exists ? static_cast<int>(end) : 0,
            .conjugated = matrix.conjugated};
  }
};

template <class Size>
__device__ Line line_of_thread(Walk walk) {
  const int thread = static_cast<int>(threadIdx.x);
  if (walk == Walk::members) return {thread % Size::matrices, thread / Size::matrices, false};
  return {thread / Size::order, thread % Size::order, walk == Walk::rows};
}

}  // namespace shoal::detail::cuda
