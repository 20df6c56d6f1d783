#pragma once

#include <shoal/backends/cuda/thread/steps.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// A lane's part of a column that `Parts` neighbouring lanes hold in registers, a packet to each in
/// turn. Where a function takes a `first` row, which must be a constant, a few before it may come
/// along.
template <class T, int Order, int Parts>
class ColumnPart {
  static constexpr int run = Parts == 1 ? 1 : packet_size<T>;
  static_assert(Order % (run * Parts) == 0);

 public:
  using Partners = Lanes<Parts>;
  static constexpr int height = Order / Parts;

  SHOAL_DEVICE T& operator[](int r) { return entries_[r]; }
  SHOAL_DEVICE T operator[](int r) const { return entries_[r]; }

  /// The row of a lane's r-th entry.
  static SHOAL_DEVICE int row(int r) { return row_in_first_lane(r) + Partners::rank() * run; }

  /// Calls `visit(r)`.
  template <class Visit>
  static SHOAL_DEVICE void for_rows_from(int first, const Visit& visit) {
    SHOAL_UNROLL
    for (int r = 0; r < height; ++r) {
      if (r >= entries_before(first)) visit(r);
    }
  }

  /// From a whole column in shared memory.
  SHOAL_DEVICE void read(const T* column, int first) {
    if (Parts == 1) return read_packets(entries_, column, first);
    for_rows_from(first, [&](int r) {
      entries_[r] = read_packet<run>(column + row(r / run * run)).values[r % run];
    });
  }

  SHOAL_DEVICE void write(T* column, int first) const {
    if (Parts == 1) return write_packets(column, entries_, first);
    Packet<T, run> packet;
    for_rows_from(first, [&](int r) {
      packet.values[r % run] = entries_[r];
      if (r % run == run - 1) write_packet(column + row(r / run * run), packet);
    });
  }

  /// Puts `head` in the step's row, and zeros above it.
  template <class Pivot>
  SHOAL_DEVICE void start_with(Pivot pivot, T head) {
    for_rows_from(Pivot::first, [&](int r) {
      if (row_in_first_lane(r) >= Pivot::end) return;
      const bool is_below = Parts == 1 ? pivot.is_before(r) : row(r) > pivot.k;
      if (!is_below) entries_[r] = row(r) == pivot.k ? head : T(0);
    });
  }

  /// Of the whole column.
  SHOAL_DEVICE RealOf<T> sum_of_squares(int first) const {
    RealOf<T> negated[2] = {};  // Two sums, since a whole step waits for them.
    for_rows_from(first, [&](int r) { subtract_squared_modulus(negated[r % 2], entries_[r]); });
    return Partners::sum(-negated[0] - negated[1]);
  }

 private:
  static SHOAL_DEVICE int row_in_first_lane(int r) { return r / run * run * Parts + r % run; }
  static SHOAL_DEVICE int entries_before(int first) { return first / (run * Parts) * run; }

  T entries_[height];
};

}  // namespace shoal::detail::cuda
