#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

/// A matrix in shared memory whose shape and orientation are known only at run time.
template <class T>
struct StridedMatrix {
  T* data;
  int rows;
  int cols;
  int row_step;
  int col_step;

  SHOAL_DEVICE T* address(int i, int j) const { return data + i * row_step + j * col_step; }
  SHOAL_DEVICE T operator()(int i, int j) const { return read_entry(address(i, j)); }
  SHOAL_DEVICE void set(int i, int j, T value) const { write_entry(address(i, j), value); }

  /// Everything from (i, j) on.
  SHOAL_DEVICE StridedMatrix from(int i, int j) const {
    return {address(i, j), rows - i, cols - j, row_step, col_step};
  }

  /// The top left corner.
  SHOAL_DEVICE StridedMatrix resized(int new_rows, int new_cols) const {
    return {data, new_rows, new_cols, row_step, col_step};
  }

  SHOAL_DEVICE StridedMatrix transposed() const { return {data, cols, rows, col_step, row_step}; }
};

}  // namespace shoal::detail::cuda
