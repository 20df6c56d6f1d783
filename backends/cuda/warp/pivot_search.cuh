#pragma once

#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/backends/cuda/warp/panel.cuh>

namespace shoal::detail::cuda {

template <class Real>
struct Pivot {
  int position;
  /// Right in its exponent, at least.
  SizeKey<Real> size;
};

/// One lane's entries of a column, and where their rows stand.
template <class Real, int Count>
struct Candidates {
  Real sizes[Count];
  int positions[Count];
};

/// The position of the largest candidate, and of the first among equals. It is seldom needed, so it
/// stays out of the way of the instruction cache.
template <class Team, class Real, int Count>
__device__ __noinline__ int find_pivot_exactly(Candidates<Real, Count> own, int first_position) {
  using Key = decltype(exact_size_key(Real()));
  Key largest = -1;
  int position = 0;
  SHOAL_UNROLL
  for (int r = 0; r < Count; ++r) {
    const Key key = own.positions[r] >= first_position ? exact_size_key(own.sizes[r]) : -1;
    if (key > largest || (key == largest && own.positions[r] < position)) {
      largest = key;
      position = own.positions[r];
    }
  }
  return -Team::largest(largest == Team::largest(largest) ? -position : -INT32_MAX);
}

/// Finds LAPACK's pivot for a column, among the rows from `first_position` on, and writes that
/// row's entries from this column on to `published`. The team is synchronised afterwards.
///
/// A row's position takes the place of the last bits of its size, so that one reduction finds both.
/// Only if those bits could have mattered does the exact search follow.
template <class Rows, class T, class Real = RealOf<T>>
SHOAL_DEVICE Pivot<Real> publish_pivot_row(const Rows& panel, int column, int first_position,
                                           T* published) {
  using Team = typename Rows::Team;
  constexpr int count = Rows::rows_per_lane;
  constexpr int position_bits = Rows::height <= warp_size ? warp_size - 1 : 127;
  static_assert(Rows::height <= position_bits + 1);

  int keys[count];
  int best = -1;
  SHOAL_UNROLL
  for (int r = 0; r < count; ++r) {
    const T entry = panel.rows[r][column];
    const int size =
        (is_complex<T> ? size_key(pivot_size(entry)) : size_key(entry)) & ~position_bits;
    keys[r] = panel.positions[r] >= first_position ? size | panel.positions[r] : -1;
    best = larger(best, keys[r]);
  }
  best = Team::largest_unsynchronised(best);

  bool is_close = false;
  SHOAL_UNROLL
  for (const int key : keys) is_close |= key < best && key >= (best & ~position_bits);
  int position = best & position_bits;
  // A warp votes at no cost, but several would need one barrier more: they publish first instead.
  constexpr bool votes_first = Team::size <= warp_size;
  const auto publish = [&] {
    SHOAL_UNROLL
    for (int r = 0; r < count; ++r) {
      if (panel.positions[r] == position) write_packets(published, panel.rows[r], column);
    }
  };
  if (!votes_first) publish();
  if (__builtin_expect(Team::anyone(is_close), false)) {
    Candidates<Real, count> own;
    SHOAL_UNROLL
    for (int r = 0; r < count; ++r) {
      own.sizes[r] = pivot_size(panel.rows[r][column]);
      own.positions[r] = panel.positions[r];
    }
    position = find_pivot_exactly<Team>(own, first_position);
    if (!votes_first) {
      publish();
      Team::sync();
    }
  }
  if (votes_first) {
    publish();
    Team::sync();
  }
  return {position, {best}};
}

}  // namespace shoal::detail::cuda
