#pragma once

#include <shoal/backends/cuda/thread/shared_matrix.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// A matrix of at most Height × Width in a team's registers. Its rows are dealt to the lanes in
/// turn, and never leave their lane: exchanging two rows only exchanges their positions.
template <class T, class LaneTeam, int Height, int Width>
struct Panel {
  using Team = LaneTeam;
  static constexpr int height = Height;
  static constexpr int width = Width;
  static constexpr int rows_per_lane = Height / Team::size;
  /// The position of a row of zeros that fills the panel up.
  static constexpr int absent = -1;

  T rows[rows_per_lane][Width];
  int positions[rows_per_lane];

  /// The row of the matrix that was loaded into a lane's r-th.
  static SHOAL_DEVICE int origin(int r) { return r * Team::size + Team::rank(); }

  /// Afterwards the team may overwrite the matrix.
  SHOAL_DEVICE Panel(const SharedMatrix<T>& matrix, int row_count) {
    SHOAL_UNROLL
    for (int r = 0; r < rows_per_lane; ++r) {
      positions[r] = origin(r) < row_count ? origin(r) : absent;
      SHOAL_UNROLL
      for (T& entry : rows[r]) entry = T(0);
      if (positions[r] != absent) read_packets(rows[r], matrix.row(origin(r)));
    }
    Team::sync();
  }

  SHOAL_DEVICE void exchange(int first, int second) {
    SHOAL_UNROLL
    for (int& position : positions) {
      const int other = position == first ? second : position;
      position = position == second ? first : other;
    }
  }

  SHOAL_DEVICE void scale_row(int position, RealOf<T> factor) {
    SHOAL_UNROLL
    for (int r = 0; r < rows_per_lane; ++r) {
      SHOAL_UNROLL
      for (T& entry : rows[r]) entry = entry * (positions[r] == position ? factor : 1);
    }
  }

  /// Drops the first columns, and appends zeros.
  SHOAL_DEVICE void shift_left(int places) {
#pragma unroll 1
    for (int done = 0; done < places; ++done) {
      SHOAL_UNROLL
      for (auto& row : rows) {
        SHOAL_UNROLL
        for (int j = 0; j < Width; ++j) row[j] = j + 1 < Width ? row[j + 1] : T(0);
      }
    }
  }

  /// Writes each row at its position, once the team is done with what the matrix held.
  SHOAL_DEVICE void store(const SharedMatrix<T>& matrix) const {
    Team::sync();
    SHOAL_UNROLL
    for (int r = 0; r < rows_per_lane; ++r) {
      if (positions[r] != absent) write_packets(matrix.row(positions[r]), rows[r]);
    }
  }
};

}  // namespace shoal::detail::cuda
