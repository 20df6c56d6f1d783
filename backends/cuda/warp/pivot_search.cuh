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

/// The position of the largest candidate, and of the first among equals.
template <class Rows>
SHOAL_DEVICE int find_pivot_exactly(const Rows& panel, int column, int first_position) {
  using Team = typename Rows::Team;
  using Key = decltype(exact_size_key(pivot_size(panel.rows[0][0])));
  Key keys[Rows::rows_per_lane];
  Key largest = -1;
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    const bool is_candidate = panel.positions[r] >= first_position;
    keys[r] = is_candidate ? exact_size_key(pivot_size(panel.rows[r][column])) : -1;
    largest = larger(largest, keys[r]);
  }
  largest = Team::largest(largest);
  int first = Rows::height;
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    if (keys[r] == largest) first = smaller(first, panel.positions[r]);
  }
  return -Team::largest(-first);
}

/// LAPACK's pivot for a column, among the rows from `first_position` on.
///
/// A row's position takes the place of the last bits of its size, so that one reduction finds both.
/// Only if those bits could have mattered does the exact search follow.
template <class Rows, class Real = RealOf<typename Rows::Scalar>>
SHOAL_DEVICE Pivot<Real> find_pivot(const Rows& panel, int column, int first_position) {
  using Team = typename Rows::Team;
  constexpr int position_bits = Rows::height <= warp_size ? warp_size - 1 : 127;
  static_assert(Rows::height <= position_bits + 1);

  int keys[Rows::rows_per_lane];
  int best = -1;
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    const int size = size_key(pivot_size(panel.rows[r][column])) & ~position_bits;
    keys[r] = panel.positions[r] >= first_position ? size | panel.positions[r] : -1;
    best = larger(best, keys[r]);
  }
  best = Team::largest(best);

  bool is_close = false;
  SHOAL_UNROLL
  for (const int key : keys) is_close |= key < best && key >= (best & ~position_bits);
  int position = best & position_bits;
  if (__builtin_expect(Team::anyone(is_close), false)) {
    position = find_pivot_exactly(panel, column, first_position);
  }
  return {position, {best}};
}

}  // namespace shoal::detail::cuda
