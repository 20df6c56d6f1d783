#pragma once

#include <cstddef>
#include <vector>

#include "harness/cell.hpp"

namespace shoal::bench {

/// A batch of matrices in the device's memory. A vector has one column. Strides count entries.
struct Operand {
  void* data;
  std::size_t entry_bytes;
  Index count;
  int rows;
  int cols;
  Index batch_stride;
  Index row_stride;
  Index col_stride;

  /// The first entry of one matrix.
  template <class T>
  [[nodiscard]] T* at(Index matrix) const {
    return static_cast<T*>(data) + matrix * batch_stride;
  }

  /// The address of each matrix, for the peers that take a batch in that form.
  template <class T>
  [[nodiscard]] std::vector<T*> addresses() const {
    std::vector<T*> result(count);
    for (Index matrix = 0; matrix < count; ++matrix) result[matrix] = at<T>(matrix);
    return result;
  }

  [[nodiscard]] Operand transposed() const {
    return {data, entry_bytes, count, cols, rows, batch_stride, col_stride, row_stride};
  }

  /// One of its matrices, as a batch of its own.
  [[nodiscard]] Operand member(Index matrix) const {
    Operand one = *this;
    one.data = at<std::byte>(matrix * static_cast<Index>(entry_bytes));
    one.count = 1;
    return one;
  }

  [[nodiscard]] std::size_t matrix_bytes() const { return entry_bytes * rows * cols; }

  /// From the first entry to the end of the last.
  [[nodiscard]] std::size_t span_bytes() const {
    return entry_bytes *
           (1 + (count - 1) * batch_stride + (rows - 1) * row_stride + (cols - 1) * col_stride);
  }
};

/// In the order of the operation's table in operation.cpp.
using Operands = std::vector<Operand>;

}  // namespace shoal::bench
