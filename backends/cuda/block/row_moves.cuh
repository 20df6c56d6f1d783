#pragma once

#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/panel.cuh>

namespace shoal::detail::cuda {

/// The net effect of a panel's exchanges, which lets a column's loads all go at once. Any row may
/// move to the top of the panel, but only the rows there move down. It lives in shared memory.
struct alignas(16) RowMoves {
  /// For each row of the top, where its new entry comes from and where its old one goes.
  int sources[panel_width];
  int destinations[panel_width];

  /// `top` is the panel's row where its pivots start. The caller synchronises.
  template <class Rows>
  SHOAL_DEVICE void record(const Rows& panel, int top) {
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      const int from = Rows::origin(r) - top;
      const int to = panel.positions[r] == Rows::absent ? from : panel.positions[r] - top;
      if (0 <= to && to < panel_width) sources[to] = from;
      if (0 <= from && from < panel_width) destinations[from] = to;
    }
  }

  /// Moves the rows of a column that starts at the top, but leaves the new top in registers.
  template <class T>
  SHOAL_DEVICE void apply(const SharedMatrix<T>& column, T (&top)[panel_width]) const {
    int rows[panel_width];
    read_packets(rows, sources);
    SHOAL_UNROLL
    for (int k = 0; k < panel_width; ++k) top[k] = column(rows[k], 0);

    constexpr int run = 8;
    read_packets(rows, destinations);
    SHOAL_UNROLL
    for (int first = 0; first < panel_width; first += run) {
      T displaced[run];
      SHOAL_UNROLL
      for (int k = 0; k < run; ++k) displaced[k] = column(first + k, 0);
      SHOAL_UNROLL
      for (int k = 0; k < run; ++k) {
        if (rows[first + k] >= panel_width) column.set(rows[first + k], 0, displaced[k]);
      }
    }
  }
};

}  // namespace shoal::detail::cuda
