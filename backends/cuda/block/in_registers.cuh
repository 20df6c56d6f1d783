// Factorisations and solves for small matrices, each of which fits in a few lanes' registers.
#pragma once

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/thread/substitution.cuh>
#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/cholesky.cuh>
#include <shoal/backends/cuda/warp/elimination.cuh>

namespace shoal::detail::cuda {

/// One of the two methods that the solvers' kernels are written against; InPanels is the other.
/// A Team calls each factorisation on its matrix, which is padded with zeros, and is synchronised
/// afterwards.
template <class T, int SizeClass>
struct InRegisters {
  static constexpr SolverTuning tuning = solver_tuning(SizeClass, sizeof(T));
  static constexpr const char* name = "rows in registers";
  static constexpr int order = tuning.order;
  static constexpr int threads = tuning.threads;
  static constexpr int resident_blocks = tuning.resident_blocks;
  static constexpr int members = threads / tuning.lanes;
  static constexpr int pitch = tuning.lanes == 1 ? order : odd_packets<T>(order);

  using Scalar = T;
  using Team = Lanes<tuning.lanes>;

  static SHOAL_INLINE constexpr int padded(int /*extent*/) { return order; }

  /// How many right-hand sides each of these systems takes at once, and their row pitch.
  static int columns_at_once(int wanted, int systems) {
    return smaller(wanted, larger(order, threads / systems));
  }
  static int pitch_of_columns(int columns) { return columns; }

  /// Leaves zeros above the diagonal. Returns the 1-based step that failed, or 0.
  static SHOAL_DEVICE int cholesky(const SharedMatrix<T>& a, int n) {
    Rows panel(a, order);
    const int failure = factor_cholesky(panel, n, a);
    panel.store(a);
    Team::sync();
    return failure;
  }

  /// Returns the 1-based step of the first zero pivot, or 0. `origins` gets the row of A that each
  /// row of the factors came from.
  template <class Pivots, class Origins>
  static SHOAL_DEVICE int lu(const SharedMatrix<T>& a, int m, int n, Pivots pivots,
                             Origins origins) {
    Rows panel(a, m);
    const int first_zero =
        eliminate<Elimination::gauss>(panel, 0, smaller(m, n), a, [&](int k, int row) {
          if constexpr (is_wanted<Pivots>) {
            if (Team::rank() == 0) pivots[k] = row;
          }
        });
    if constexpr (is_wanted<Origins>) record_origins(panel, origins);
    panel.store(a);
    Team::sync();
    return first_zero;
  }

  /// Replaces A with 2^−exponent times its inverse, and returns what `lu` would.
  static SHOAL_DEVICE int invert(const SharedMatrix<T>& a, int n, int exponent, int* origins) {
    Rows panel(a, n);
    const int first_zero = eliminate<Elimination::gauss_jordan>(panel, 0, n, a, [](int, int) {});
    record_origins(panel, origins);
    T pivots[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      const int position = larger(panel.positions[r], 0);
      pivots[r] = a(position, position);
    }
    Team::sync();

    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      if (panel.positions[r] == Rows::absent) continue;
      const RowOfInverse<T> finish(pivots[r], exponent);
      SHOAL_UNROLL
      for (int k = 0; k < order; ++k) {
        if (k < n) a.set(panel.positions[r], origins[k], finish(panel.rows[r][k]));
      }
    }
    Team::sync();
    return first_zero;
  }

  /// Every thread of the block calls this, each for one column of X, or for none.
  template <class Factor>
  static SHOAL_DEVICE void solve(const Factor& factor, int n, const SharedMatrix<T>& x, int column,
                                 bool has_column, int /*columns*/) {
    constexpr int step = smaller(order, substitution_step<T>);
    if (has_column)
      substitute<step>(factor, order == step ? step : round_up(n, step), x.from(0, column));
  }

 private:
  using Rows = Panel<T, Team, order, order>;

  static SHOAL_DEVICE void record_origins(const Rows& panel, int* origins) {
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      if (panel.positions[r] != Rows::absent) origins[panel.positions[r]] = Rows::origin(r);
    }
  }
};

}  // namespace shoal::detail::cuda
