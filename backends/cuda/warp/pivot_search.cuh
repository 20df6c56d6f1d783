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
  Team::sync();
  return -Team::largest(largest == Team::largest(largest) ? -position : -INT32_MAX);
}

/// The largest of some keys, and whether another differs from it in the low bits alone.
struct Leader {
  int key;
  bool is_close;
};

template <class Team, int LowBits, int Count>
SHOAL_DEVICE Leader leader_among(const int (&keys)[Count]) {
  int best = keys[0];
  SHOAL_UNROLL
  for (const int key : keys) best = larger(best, key);
  best = Team::largest(best);
  bool is_close = false;
  SHOAL_UNROLL
  for (const int key : keys) is_close |= key < best && key >= (best & ~LowBits);
  return {best, is_close};
}

/// Finds LAPACK's pivot for a column, among the rows from `first_position` on.
///
/// A row's position takes the place of the last bits of its size, so that one reduction finds both.
/// Only if those bits could have mattered does the exact search follow.
template <class Rows>
SHOAL_DEVICE auto find_pivot(const Rows& panel, int column, int first_position) {
  using Team = typename Rows::Team;
  using Near = Lanes<smaller(Team::size, warp_size)>;
  using Real = decltype(pivot_size(panel.rows[0][0]));
  constexpr int count = Rows::rows_per_lane;
  constexpr int position_bits = Rows::height <= warp_size ? warp_size - 1 : 127;
  constexpr int close_bit = Team::size > warp_size ? position_bits + 1 : 0;
  constexpr int low_bits = position_bits | close_bit;
  static_assert(Rows::height <= position_bits + 1);

  Candidates<Real, count> own;
  int keys[count];
  SHOAL_UNROLL
  for (int r = 0; r < count; ++r) {
    own.sizes[r] = pivot_size(panel.rows[r][column]);
    own.positions[r] = panel.positions[r];
    const int size = pivot_key(panel.rows[r][column]) & ~low_bits;
    keys[r] = panel.positions[r] >= first_position ? size | panel.positions[r] : -1;
  }
  Leader leader = leader_among<Near, low_bits>(keys);
  leader.is_close = Near::anyone(leader.is_close);
  if constexpr (Team::size > warp_size) {
    const auto of_warps = Team::from_each_warp(leader.key | (leader.is_close ? close_bit : 0));
    leader = leader_among<Lanes<1>, low_bits>(of_warps.values);
    leader.is_close |= leader.key >= 0 && (leader.key & close_bit) != 0;
  }
  const int position = __builtin_expect(leader.is_close, false)
                           ? find_pivot_exactly<Team>(own, first_position)
                           : leader.key & position_bits;
  return Pivot<Real>{position, {leader.key}};
}

/// Finds the pivot, and writes its row's entries from that column on to `published`. The team is
/// synchronised afterwards.
template <class Rows, class T>
SHOAL_DEVICE Pivot<RealOf<T>> publish_pivot_row(const Rows& panel, int column, int first_position,
                                                T* published) {
  const auto pivot = find_pivot(panel, column, first_position);
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    if (panel.positions[r] == pivot.position) write_packets(published, panel.rows[r], column);
  }
  Rows::Team::sync();
  return pivot;
}

}  // namespace shoal::detail::cuda
