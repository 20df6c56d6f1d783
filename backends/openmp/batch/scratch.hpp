#pragma once

#include <cstddef>

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

/// Hands out one thread's memory. Without any, it only measures how much is asked for.
class Scratch {
 public:
  explicit Scratch(std::byte* memory = nullptr) : memory_(memory) {}

  [[nodiscard]] bool is_measuring() const { return memory_ == nullptr; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  template <class Item>
  Item* take(Index count) {
    std::byte* const start = is_measuring() ? nullptr : memory_ + bytes_;
    bytes_ += divide_rounding_up(count * sizeof(Item), cache_line_bytes) * cache_line_bytes;
    return reinterpret_cast<Item*>(start);
  }

  template <class Item>
  Matrix<Item> vector(Index size) {
    return columns_at(take<Item>(size), size);
  }

  /// Lanes for a group of matrices, row after row.
  template <class T>
  Matrix<Lanes<T>> by_rows(Index rows, Index cols) {
    return {take<Lanes<T>>(rows * pitch_for(cols)), rows, cols, pitch_for(cols), 1};
  }

  template <class T>
  Matrix<Lanes<T>> by_columns(Index rows, Index cols) {
    return by_rows<T>(cols, rows).transposed();
  }

 private:
  std::byte* memory_;
  std::size_t bytes_ = 0;
};

}  // namespace shoal::detail::openmp
