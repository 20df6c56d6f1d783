// A random batch that is too long to keep as Matrices, and can be taken in pieces.
#pragma once

#include <cstring>

#include "support/flat_array.hpp"
#include "support/testing.hpp"

namespace shoal::test {

inline std::array<Index, 3> strides_of(Layout layout, Index count, Index rows, Index cols) {
  if (layout == Layout::row) return {rows * cols, cols, 1};
  if (layout == Layout::col) return {rows * cols, 1, rows};
  return {1, count, count * rows};
}

template <class T>
class FlatBatch {
 public:
  FlatBatch(Index count, Index rows, Index cols, Layout layout, std::uint64_t seed,
            RandomKind kind = RandomKind::general)
      : extents_{count, rows, cols},
        strides_(strides_of(layout, count, rows, cols)),
        entries_(count * rows * cols) {
    fill_random(Exec(), members(0, count), {.seed = seed, .kind = kind});
  }

  /// A batch of one is broadcast.
  [[nodiscard]] auto members(Index first, Index count) const {
    if (extents_[0] == 1) return strided<Exec>(entries_.data(), extents_, strides_);
    return strided<Exec>(entries_.data() + first * strides_[0],
                         std::array{count, extents_[1], extents_[2]}, strides_);
  }

  [[nodiscard]] T* data() const { return entries_.data(); }
  [[nodiscard]] std::vector<T> read() const { return entries_.read(); }

 private:
  std::array<Index, 3> extents_;
  std::array<Index, 3> strides_;
  FlatArray<T> entries_;
};

template <class T>
bool has_same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

}  // namespace shoal::test
