#pragma once

#include <shoal/backends/cuda/warp/panel.cuh>

namespace shoal::detail::cuda {

/// Factors the first `steps` columns of a panel, of which only the lower part counts, and leaves
/// zeros above it. Each column passes through a row of `scratch`, since reading it back in packets
/// takes fewer instructions than shuffles would.
///
/// Returns the 1-based step whose pivot was not positive and finite, or 0. A non-finite entry
/// always spoils a pivot, in this panel or a later one.
template <class Rows, class T>
SHOAL_DEVICE int factor_cholesky(Rows& panel, int steps, const SharedMatrix<T>& scratch) {
  using Real = RealOf<T>;
  using Team = typename Rows::Team;
  int failure = 0;
  SHOAL_UNROLL
  for (int j = 0; j < Rows::width; ++j) {
    if (j >= steps) break;
    const int first_r = j / Team::size;  // A lane's earlier rows are finished.
    const Real pivot = Team::broadcast(real_part(panel.rows[first_r][j]), j % Team::size);
    if (failure == 0 && !(pivot > 0 && pivot < Limits<Real>::infinity)) failure = j + 1;
    const Real inverse_root = rsqrt(pivot);

    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      T& entry = panel.rows[r][j];
      const int i = Rows::origin(r);
      if (r == first_r && i == j) entry = T(real_part(entry));
      entry = r > first_r || (r == first_r && i >= j) ? entry * inverse_root : T(0);
      if (r >= first_r && i < Rows::width) scratch.set(j, i, entry);
    }
    Team::sync();

    T column[Rows::width];
    read_packets(column, scratch.row(j), j + 1);
    SHOAL_UNROLL
    for (int k = j + 1; k < Rows::width; ++k) {
      SHOAL_UNROLL
      for (int r = k / Team::size; r < Rows::rows_per_lane; ++r) {
        subtract_product(panel.rows[r][k], panel.rows[r][j], conjugate(column[k]));
      }
    }
  }
  return failure;
}

}  // namespace shoal::detail::cuda
