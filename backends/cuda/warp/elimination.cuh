// Elimination with partial pivoting, on a panel in registers. Each step shows the pivot's row to
// the team through `scratch`, in the row where it belongs. It calls `on_pivot(step, position)` with
// where that row stood.
#pragma once

#include <shoal/backends/cuda/thread/pivot_divisor.cuh>
#include <shoal/backends/cuda/warp/pivot_search.cuh>

namespace shoal::detail::cuda {

/// Leaves L and U in the first `steps` columns and rows.
template <class Rows, class T, class OnPivot>
SHOAL_DEVICE void eliminate(Rows& panel, int steps, const SharedMatrix<T>& scratch,
                            const OnPivot& on_pivot) {
  SHOAL_UNROLL
  for (int k = 0; k < Rows::width; ++k) {
    // The test comes after the search, which can then overlap the last step's arithmetic.
    const auto pivot = publish_pivot_row(panel, k, k, scratch.row(k));
    if (k >= steps) break;
    on_pivot(k, pivot.position);
    panel.exchange(k, pivot.position);

    T pivot_row[Rows::width];
    read_packets(pivot_row, scratch.row(k), k);
    const PivotDivisor<T> divisor(pivot_row[k], pivot.size);
    T multipliers[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      const T quotient = divisor.divide(panel.rows[r][k]);
      const bool is_below = panel.positions[r] > k;
      multipliers[r] = is_below ? quotient : T(0);
      if (is_below) panel.rows[r][k] = quotient;
    }
    SHOAL_UNROLL
    for (int j = k + 1; j < Rows::width; ++j) {
      SHOAL_UNROLL
      for (int r = 0; r < Rows::rows_per_lane; ++r) {
        subtract_product(panel.rows[r][j], multipliers[r], pivot_row[j]);
      }
    }
  }
}

/// Clears the first `steps` columns above their pivots too, which go to the positions from `first`
/// on and are left in column 0 of `scratch`. What remains is the matrix of these row operations:
/// dividing its rows by their pivots, and undoing the exchanges on its columns, gives the inverse.
///
/// Each step rotates the columns one place to the left, so that all steps are the same code.
template <class Rows, class T, class OnPivot>
SHOAL_DEVICE void eliminate_both_ways(Rows& panel, int first, int steps,
                                      const SharedMatrix<T>& scratch, const OnPivot& on_pivot) {
#pragma unroll 1
  for (int position = first; position < first + steps; ++position) {
    const auto pivot = publish_pivot_row(panel, 0, position, scratch.row(position));
    on_pivot(position, pivot.position);
    panel.exchange(position, pivot.position);

    T pivot_row[Rows::width];
    read_packets(pivot_row, scratch.row(position));
    const PivotDivisor<T> divisor(pivot_row[0], pivot.size);
    T multipliers[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      const T quotient = divisor.divide(panel.rows[r][0]);
      multipliers[r] = panel.positions[r] == position ? T(0) : quotient;
    }
    SHOAL_UNROLL
    for (int j = 1; j < Rows::width; ++j) {
      SHOAL_UNROLL
      for (int r = 0; r < Rows::rows_per_lane; ++r) {
        panel.rows[r][j - 1] = panel.rows[r][j];
        subtract_product(panel.rows[r][j - 1], multipliers[r], pivot_row[j]);
      }
    }
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      panel.rows[r][Rows::width - 1] = panel.positions[r] == position ? T(1) : -multipliers[r];
    }
  }
}

}  // namespace shoal::detail::cuda
