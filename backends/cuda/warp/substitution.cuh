#pragma once

#include <shoal/backends/cuda/thread/substitution.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// One right-hand side of at most `Height` entries, dealt to a team's threads in turn, and the
/// diagonal that they are divided by. Both are padded, with zeros and with ones.
template <class T, class Team, int Height>
struct TeamVector {
  static constexpr int count = (Height + Team::size - 1) / Team::size;

  T entries[count];
  Divisor<T> diagonal[count];

  static SHOAL_DEVICE int row(int r) { return r * Team::size + Team::rank(); }

  /// The solution's entry, once all the others have been subtracted from it.
  template <bool Adjoint>
  SHOAL_DEVICE T solved(int r, bool unit_diagonal) const {
    if (unit_diagonal) return entries[r];
    return (Adjoint ? diagonal[r].conjugated() : diagonal[r]).divide(entries[r]);
  }
};

/// Solves for a vector that lies within a warp, with the very arithmetic of `substitute`.
template <Direction Way, class T, class Team, int N, bool Adjoint>
SHOAL_DEVICE void substitute_by_lanes(const SharedMatrix<T, Adjoint>& triangle, bool unit_diagonal,
                                      TeamVector<T, Team, N>& x) {
  constexpr bool is_forward = Way == Direction::forward;
  constexpr int count = N / Team::size;
  T rows[count][N];
  SHOAL_UNROLL
  for (int r = 0; r < count; ++r) triangle.read_row(x.row(r), rows[r]);

  SHOAL_UNROLL
  for (int step = 0; step + 1 < N; ++step) {
    const int j = is_forward ? step : N - 1 - step;
    const int own_r = j / Team::size;
    const int lane = j % Team::size;
    const T known = Team::broadcast(x.template solved<Adjoint>(own_r, unit_diagonal), lane);
    SHOAL_UNROLL
    for (int r = 0; r < count; ++r) {
      const bool is_later = is_forward ? r > own_r || (r == own_r && Team::rank() > lane)
                                       : r < own_r || (r == own_r && Team::rank() < lane);
      if (is_later) subtract_product(x.entries[r], rows[r][j], known);
    }
  }
  SHOAL_UNROLL
  for (int r = 0; r < count; ++r) x.entries[r] = x.template solved<Adjoint>(r, unit_diagonal);
}

}  // namespace shoal::detail::cuda
