// Moves a group of strided matrices to and from one-matrix-per-lane form.
#pragma once

#include <cstdint>
#include <cstdlib>

#include <shoal/backends/openmp/masked.hpp>
#include <shoal/backends/openmp/shuffle.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

/// Slots for the entries of a group, and a last one that takes whatever is not wanted.
template <class T, int Slots>
struct LaneBuffer {
  Lanes<T> slots[Slots + 1];
};

/// A plan, made once for a call, that covers the wanted entries of a matrix with windows one vector
/// wide. Loading the same window of every member and transposing that square fills the slots, so
/// one loop serves every layout, padding and triangle, and touches no other memory.
template <class Element, int Slots, int MaxEntries = Slots>
class Transfer {
  using T = std::remove_const_t<Element>;
  using Real = RealOf<T>;
  using Vector = Simd<Real>;
  using MemoryReal = std::conditional_t<std::is_const_v<Element>, const Real, Real>;
  static constexpr int width = lane_count<T>;
  static constexpr int parts = is_complex<T> ? 2 : 1;

 public:
  using Buffer = LaneBuffer<T, Slots>;

  /// `slot_of(i, j)` says where each entry of the part goes.
  template <class SlotOf>
  Transfer(const MatrixBatch<Element>& batch, Part part, const SlotOf& slot_of)
      : batch_(batch), member_step_(parts * batch.member_stride()) {
    const auto add = [&](Index i, Index j) {
      add_entry(parts * (i * batch.row_stride + j * batch.col_stride),
                slot_of(static_cast<int>(i), static_cast<int>(j)));
    };
    if (std::abs(batch.col_stride) <= std::abs(batch.row_stride)) {
      for (Index i = 0; i < batch.rows; ++i) {
        for (Index j = 0; j < end_of_row(part, i, batch.cols); ++j) add(i, j);
      }
    } else {
      for (Index j = 0; j < batch.cols; ++j) {
        for (Index i = start_of_column(part, j); i < batch.rows; ++i) add(i, j);
      }
    }
  }

  /// Applies the conjugation. `column` shifts the planned entries to the right.
  void load(const Group& group, Buffer& buffer, Index column = 0) const {
    MemoryReal* const first = start(group, column);
    auto* const planes = reinterpret_cast<Vector*>(buffer.slots);
    const Real imaginary_sign = batch_.conjugated ? -1 : 1;
    if (members_adjacent() && group.size == width) {
      for (const Window& window : *this) {
        Lanes<T> entry = load_consecutive<T>(first + window.offset);
        if constexpr (is_complex<T>) entry.im = entry.im * imaginary_sign;
        buffer.slots[window.planes[0] / parts] = entry;
      }
      return;
    }
    MemoryReal* members[width];
    find_members(members, first, group);
    const Index ahead = width * member_step_;
    for (const Window& window : *this) {
      Vector square[width];
      SHOAL_UNROLL
      for (int member = 0; member < width; ++member) {
        square[member] = load_masked(members[member] + window.offset, window.mask);
        prefetch(members[member] + window.offset + ahead);
      }
      transpose_square(square);
      SHOAL_UNROLL
      for (int k = 0; k < width; ++k) {
        planes[window.planes[k]] = k % parts == 1 ? square[k] * imaginary_sign : square[k];
      }
    }
  }

  void store(const Group& group, const Buffer& buffer, Index column = 0) const {
    Real* const first = start(group, column);
    const auto* const planes = reinterpret_cast<const Vector*>(buffer.slots);
    if (members_adjacent() && group.size == width) {
      for (const Window& window : *this) {
        store_consecutive<T>(first + window.offset, buffer.slots[window.planes[0] / parts]);
      }
      return;
    }
    Real* members[width];
    find_members(members, first, group);
    const Index ahead = width * member_step_;
    for (const Window& window : *this) {
      const Index offset = window.offset;  // Copied, since a store could change anything.
      const unsigned mask = window.mask;
      Vector square[width];
      SHOAL_UNROLL
      for (int k = 0; k < width; ++k) square[k] = planes[window.planes[k]];
      transpose_square(square);
      SHOAL_UNROLL
      for (int member = 0; member < width; ++member) {
        store_masked(members[member] + offset, mask, square[member]);
        prefetch(members[member] + offset + ahead);
      }
    }
  }

 private:
  struct Window {
    Index offset;  ///< From the matrix's first entry, in real numbers.
    std::uint16_t mask;
    std::uint16_t planes[width];  ///< Where each lane goes, in vectors from the buffer's start.
  };

  void add_entry(Index offset, int slot) {
    if (!last_window_takes(offset)) {
      Window& window = windows_[window_count_++];
      window.offset = offset;
      window.mask = 0;
      for (std::uint16_t& plane : window.planes) plane = parts * Slots;
    }
    Window& window = windows_[window_count_ - 1];
    for (int part = 0; part < parts; ++part) {
      const Index lane = offset - window.offset + part;
      window.mask |= 1U << lane;
      window.planes[lane] = static_cast<std::uint16_t>(parts * slot + part);
    }
  }

  [[nodiscard]] bool last_window_takes(Index offset) const {
    if (window_count_ == 0 || members_adjacent()) return false;
    const Window& window = windows_[window_count_ - 1];
    const Index lane = offset - window.offset;
    return 0 < lane && lane < width && (window.mask >> lane & 1) == 0;
  }

  /// In the batch layout the members already lie side by side, and nothing needs transposing.
  [[nodiscard]] bool members_adjacent() const { return member_step_ == parts; }

  [[nodiscard]] MemoryReal* start(const Group& group, Index column) const {
    return reinterpret_cast<MemoryReal*>(batch_.at(group.first).data + column * batch_.col_stride);
  }

  /// Spare lanes repeat the last member. So they hold ordinary numbers, and store what it does.
  SHOAL_INLINE void find_members(MemoryReal* (&members)[width], MemoryReal* first,
                                 const Group& group) const {
    members[0] = first;
    SHOAL_UNROLL
    for (int member = 1; member < width; ++member) {
      members[member] = members[member - 1] + (member < group.size ? member_step_ : 0);
    }
  }

  static SHOAL_INLINE void prefetch(const Real* next_group) {
    __builtin_prefetch(next_group, 0, 2);
  }

  [[nodiscard]] const Window* begin() const { return windows_; }
  [[nodiscard]] const Window* end() const { return windows_ + window_count_; }

  MatrixBatch<Element> batch_;
  Index member_step_;
  int window_count_ = 0;
  Window windows_[MaxEntries];
};

}  // namespace shoal::detail::openmp
