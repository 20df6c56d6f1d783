#pragma once

#include <shoal/backends/cuda/thread/reciprocal.cuh>
#include <shoal/backends/cuda/warp/panel.cuh>

namespace shoal::detail::cuda {

/// Factors the first `steps` columns of a square panel, of which only the lower part counts, and
/// leaves zeros above it. Each column passes through a row of `scratch`, since reading it back in
/// packets takes fewer instructions than shuffles would.
///
/// A pivot that is not positive and finite leaves NaN on the diagonal. A non-finite entry always
/// spoils a pivot.
template <class Rows, class T>
SHOAL_DEVICE void factor_cholesky(Rows& panel, int steps, const SharedMatrix<T>& scratch) {
  using Team = typename Rows::Team;
  SHOAL_UNROLL
  for (int j = 0; j < Rows::width; ++j) {
    const int first_r = j / Team::size;  // A lane's earlier rows are finished.
    const RealOf<T> pivot = Team::broadcast(real_part(panel.rows[first_r][j]), j % Team::size);
    // A test at every step would keep the steps from overlapping. Padding has zeros to scale.
    if (j % 4 == 0 && j >= steps) break;
    const RealOf<T> inverse_root = reciprocal_root(j % 4 == 0 || j < steps ? pivot : 1);

    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      T& entry = panel.rows[r][j];
      const int i = Rows::origin(r);
      if (r == first_r && i == j) entry = T(real_part(entry));
      entry = r > first_r || (r == first_r && i >= j) ? entry * inverse_root : T(0);
      if (Team::size > 1 && r >= first_r) scratch.set(j, i, entry);
    }

    T column[Rows::width];
    if constexpr (Team::size > 1) {
      Team::sync();
      read_packets(column, scratch.row(j), j + 1);
    }
    SHOAL_UNROLL
    for (int k = j + 1; k < Rows::width; ++k) {
      if constexpr (Team::size == 1) column[k] = panel.rows[k][j];
      SHOAL_UNROLL
      for (int r = k / Team::size; r < Rows::rows_per_lane; ++r) {
        subtract_product(panel.rows[r][k], panel.rows[r][j], conjugate(column[k]));
      }
    }
  }
}

}  // namespace shoal::detail::cuda
