// What Transfer does, for a full vector of small real matrices with a layout known at compile time.
#pragma once

#include <shoal/backends/openmp/cpu_model.hpp>
#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/backends/openmp/simd/records.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

/// The row layout or the col layout, with no gap inside a matrix or between two.
struct DenseLayout {
  int rows;
  int cols;
  bool by_rows;

  [[nodiscard]] constexpr int size() const { return rows * cols; }
  [[nodiscard]] constexpr int row_at(int offset) const {
    return by_rows ? offset / cols : offset % rows;
  }
  [[nodiscard]] constexpr int col_at(int offset) const {
    return by_rows ? offset % cols : offset / rows;
  }

  template <class Element>
  [[nodiscard]] bool describes(const MatrixBatch<Element>& batch) const {
    return batch.rows == rows && batch.cols == cols && batch.member_stride() == size() &&
           batch.row_stride == (by_rows ? cols : 1) && batch.col_stride == (by_rows ? 1 : rows);
  }
};

/// Calls `kernel.template operator()<Layout>()` if the batch holds small square matrices in a dense
/// layout. Returns what that does, and otherwise false.
template <int N = block_order, class Element, class Kernel>
bool with_dense_layout(const MatrixBatch<Element>& batch, const Kernel& kernel) {
  if constexpr (N < 2) {
    return false;
  } else {
    constexpr DenseLayout row{.rows = N, .cols = N, .by_rows = true};
    constexpr DenseLayout col{.rows = N, .cols = N, .by_rows = false};
    if (row.describes(batch)) return kernel.template operator()<row>();
    if (col.describes(batch)) return kernel.template operator()<col>();
    return with_dense_layout<N - 1>(batch, kernel);
  }
}

/// Where such a batch is prefetched to.
inline Cache dense_cache() {
  return prefetches_best_to_first_cache() ? Cache::first : Cache::second;
}

/// Every window, mask and slot is a constant here. So the entries can stay in registers, and the
/// compiler drops the shuffles that only unwanted ones need.
template <std::floating_point Number, DenseLayout Layout, Part Wanted>
class DenseTransfer {
  using Vector = Simd<Number>;
  static constexpr int width = Vector::width;
  static constexpr int size = Layout.size();

 public:
  static constexpr int order = Layout.rows;
  /// From the first matrix of one vector to that of the next.
  static constexpr int step = width * size;

  template <class Element>
  explicit DenseTransfer(const MatrixBatch<Element>& /*batch*/) {}

  /// Puts each wanted entry of the matrices from `first` on in `slots[slot_of(i, j)]`.
  template <class SlotOf>
  static SHOAL_INLINE void load(const Number* first, Vector* slots, const SlotOf& slot_of) {
    if constexpr (moves_as_records) {
      Vector records[size];
      SHOAL_UNROLL
      for (int k = 0; k < size; ++k) records[k] = Vector::load(first + k * width);
      Records<Vector, size>::split(records);
      SHOAL_UNROLL
      for (int k = 0; k < size; ++k) slots[slot_at(k, slot_of)] = records[k];
    } else {
      load_squares(first, slots, slot_of);
    }
  }

  template <class SlotOf>
  static SHOAL_INLINE void store(Number* first, const Vector* slots, const SlotOf& slot_of) {
    if constexpr (moves_as_records) {
      Vector records[size];
      SHOAL_UNROLL
      for (int k = 0; k < size; ++k) records[k] = slots[slot_at(k, slot_of)];
      Records<Vector, size>::join(records);
      SHOAL_UNROLL
      for (int k = 0; k < size; ++k) records[k].store(first + k * width);
    } else {
      store_squares(first, slots, slot_of);
    }
  }

  /// Asks for column j's share of the memory that one vector of matrices takes, some way ahead of
  /// `first`. Asking for it all at once would stall the core.
  static SHOAL_INLINE void prefetch(const Number* first, int j, Cache level) {
    constexpr int share = step / Layout.cols;
    const Number* const later = first + j * share + prefetch_bytes / sizeof(Number);
    if (level == Cache::first) {
      openmp::prefetch<share * sizeof(Number), Cache::first>(later);
    } else {
      openmp::prefetch<share * sizeof(Number), Cache::second>(later);
    }
    // GCC sees no effect in a branch that only prefetches, and may drop it.
    __asm__ volatile("");
  }

 private:
  /// Squares would leave an odd size with a rest, and most of their moves across two cache lines.
  static constexpr bool moves_as_records =
      Wanted == Part::all && size % 2 == 1 && vector_bytes == 64;

  template <int Offset = 0, class SlotOf>
  static SHOAL_INLINE void load_squares(const Number* first, Vector* slots, const SlotOf& slot_of) {
    constexpr unsigned mask = mask_at(Offset);
    Vector square[width];
    SHOAL_UNROLL
    for (int member = 0; member < width; ++member) {
      square[member] = load_lanes<mask>(first + member * size + Offset);
    }
    transpose_square(square);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      if ((mask >> k & 1) != 0) slots[slot_at(Offset + k, slot_of)] = square[k];
    }
    if constexpr (Offset + width < size) load_squares<Offset + width>(first, slots, slot_of);
  }

  template <int Offset = 0, class SlotOf>
  static SHOAL_INLINE void store_squares(Number* first, const Vector* slots,
                                         const SlotOf& slot_of) {
    constexpr unsigned mask = mask_at(Offset);
    Vector square[width];
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) {
      square[k] = (mask >> k & 1) != 0 ? slots[slot_at(Offset + k, slot_of)] : Vector(0);
    }
    transpose_square(square);
    SHOAL_UNROLL
    for (int member = 0; member < width; ++member) {
      store_lanes<mask>(first + member * size + Offset, square[member]);
    }
    if constexpr (Offset + width < size) store_squares<Offset + width>(first, slots, slot_of);
  }

  static constexpr bool is_wanted(int offset) {
    if (offset >= size) return false;
    const int below_diagonal = Layout.row_at(offset) - Layout.col_at(offset);
    return Wanted == Part::all || below_diagonal >= (Wanted == Part::lower ? 0 : 1);
  }

  static constexpr unsigned mask_at(int offset) {
    unsigned mask = 0;
    for (int k = 0; k < width; ++k) mask |= is_wanted(offset + k) ? 1U << k : 0;
    return mask;
  }

  template <class SlotOf>
  static SHOAL_INLINE int slot_at(int offset, const SlotOf& slot_of) {
    return slot_of(Layout.row_at(offset), Layout.col_at(offset));
  }
};

}  // namespace shoal::detail::openmp
