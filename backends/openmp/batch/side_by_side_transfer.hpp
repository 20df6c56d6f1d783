// What DenseTransfer does, for the batch layout, where an entry's neighbours are a vector already.
#pragma once

#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

template <std::floating_point Number, int N>
class SideBySideTransfer {
  using Vector = Simd<Number>;

 public:
  static constexpr int order = N;
  /// From the first matrix of one vector to that of the next.
  static constexpr int step = Vector::width;

  template <class Element>
  explicit SideBySideTransfer(const MatrixBatch<Element>& batch)
      : row_stride_(batch.row_stride), col_stride_(batch.col_stride) {}

  template <class SlotOf>
  SHOAL_INLINE void load(const Number* first, Vector* slots, const SlotOf& slot_of) const {
    SHOAL_UNROLL
    for (int j = 0; j < N; ++j) {
      SHOAL_UNROLL
      for (int i = 0; i < N; ++i) slots[slot_of(i, j)] = Vector::load(first + offset_of(i, j));
    }
  }

  template <class SlotOf>
  SHOAL_INLINE void store(Number* first, const Vector* slots, const SlotOf& slot_of) const {
    SHOAL_UNROLL
    for (int j = 0; j < N; ++j) {
      SHOAL_UNROLL
      for (int i = 0; i < N; ++i) slots[slot_of(i, j)].store(first + offset_of(i, j));
    }
  }

  /// Always to the second-level cache, since the entries may all share a set of the first.
  SHOAL_INLINE void prefetch(const Number* first, int j, Cache /*level*/) const {
    constexpr int ahead = prefetch_bytes / (N * N) / sizeof(Number);
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) openmp::prefetch(first + offset_of(i, j) + ahead);
    __asm__ volatile("");  // As in DenseTransfer.
  }

 private:
  [[nodiscard]] SHOAL_INLINE Index offset_of(int i, int j) const {
    return i * row_stride_ + j * col_stride_;
  }

  Index row_stride_;
  Index col_stride_;
};

}  // namespace shoal::detail::openmp
