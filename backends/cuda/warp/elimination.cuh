// Elimination with partial pivoting, on a panel in registers. Each step shows the pivot's row to
// the team through shared memory, in the row where it belongs.
#pragma once

#include <shoal/backends/cuda/thread/pivot_divisor.cuh>
#include <shoal/backends/cuda/thread/row_of_inverse.cuh>
#include <shoal/backends/cuda/warp/pivot_search.cuh>

namespace shoal::detail::cuda {

/// Replaces a matrix, which the panel was loaded from, with L and U after `steps` steps. Each
/// calls `on_pivot(step, position)` with where its pivot's row stood.
///
/// A row is final where it was published. What its lane computes from then on is never used, which
/// costs less than telling finished rows from the others.
template <class Rows, class T, class OnPivot>
SHOAL_DEVICE void eliminate(Rows& panel, int steps, const SharedMatrix<T>& matrix,
                            const OnPivot& on_pivot) {
  SHOAL_UNROLL
  for (int k = 0; k < Rows::width; ++k) {
    // The test comes after the search, which can then overlap the last step's arithmetic.
    const auto pivot = publish_pivot_row(panel, k, k, matrix.row(k));
    if (k >= steps) break;
    on_pivot(k, pivot.position);
    panel.exchange(k, pivot.position);

    T pivot_row[Rows::width];
    read_packets(pivot_row, matrix.row(k), k);
    const PivotDivisor<T> divisor(pivot_row[k], pivot.size);
    SHOAL_UNROLL
    for (auto& row : panel.rows) row[k] = divisor.divide(row[k]);
    SHOAL_UNROLL
    for (int j = k + 1; j < Rows::width; ++j) {
      SHOAL_UNROLL
      for (auto& row : panel.rows) subtract_product(row[j], row[k], pivot_row[j]);
    }
  }

  // The packets that were not published. Those of an absent row end before they begin.
  Rows::Team::sync();
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    const int position = panel.positions[r];
    const int end = position < steps ? position - (packet_size<T> - 1) : Rows::width;
    write_packets(matrix.row(position), panel.rows[r], 0, end);
  }
}

/// Clears the first `steps` columns above their pivots too, which go to the positions from `first`
/// on and are left in column 0 of `scratch`. What remains is the matrix of these row operations:
/// dividing its rows by their pivots, and undoing the exchanges on its columns, gives the inverse.
///
/// Each step rotates the columns one place to the left, so that all steps are the same code.
template <class Rows, class T>
SHOAL_DEVICE void eliminate_both_ways(Rows& panel, int first, int steps,
                                      const SharedMatrix<T>& scratch) {
#pragma unroll 1
  for (int position = first; position < first + steps; ++position) {
    const auto pivot = publish_pivot_row(panel, 0, position, scratch.row(position));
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
    const RealOf<T> scale = scale_for_row(pivot_row[0]);
    if (__builtin_expect(scale != 1, false)) panel.scale_row(position, scale);
  }
}

}  // namespace shoal::detail::cuda
