// Factorisations and solves for small matrices, each of which fits in a few lanes' registers.
#pragma once

#include <shoal/backends/cuda/block/method.cuh>
#include <shoal/backends/cuda/thread/elimination.cuh>
#include <shoal/backends/cuda/warp/cholesky.cuh>
#include <shoal/backends/cuda/warp/elimination.cuh>
#include <shoal/backends/cuda/warp/substitution.cuh>

namespace shoal::detail::cuda {

/// A method, as method.cuh describes.
template <class T, Family Kind, int SizeClass>
struct InRegisters : MethodShape<T, Kind, SizeClass> {
  using MethodShape<T, Kind, SizeClass>::order;
  using MethodShape<T, Kind, SizeClass>::threads;
  using Team = Lanes<MethodShape<T, Kind, SizeClass>::lanes>;
  using Vector = TeamVector<T, Team, order>;

  static constexpr const char* name = "rows in registers";
  static constexpr bool is_blocked = false;
  static constexpr int pitch = Team::size == 1 ? order : odd_packets<T>(order);
  static constexpr int static_bytes = 0;

  static SHOAL_INLINE constexpr int padded(int /*extent*/) { return order; }

  static int columns_at_once(int wanted, int systems) {
    return smaller(wanted, larger(order, threads / systems));
  }
  static int pitch_of_columns(int columns) { return columns; }

  static SHOAL_DEVICE void cholesky(const SharedMatrix<T>& a, int n) {
    Rows panel(a, order);
    factor_cholesky(panel, n, a);
    panel.store(a);
    Team::sync();
  }

  template <class Pivots, class Origins>
  static SHOAL_DEVICE void lu(const SharedMatrix<T>& a, int m, int n, Pivots pivots,
                              Origins origins) {
    const auto record_pivot = [&](int k, int row) {
      if constexpr (is_wanted<Pivots>) {
        if (Team::rank() == 0) pivots[k] = row;
      }
    };
    if constexpr (Team::size == 1) {
      Rows panel(a, order);
      int moved[order];
      SHOAL_UNROLL
      for (int i = 0; i < order; ++i) moved[i] = i;
      eliminate_alone(panel.rows, moved, m, record_pivot);
      if constexpr (is_wanted<Origins>) write_packets(origins, moved);
      panel.store(a);
    } else {
      Rows panel(a, m);
      eliminate(panel, smaller(m, n), a, record_pivot);
      if constexpr (is_wanted<Origins>) record_origins(panel, origins);
    }
    Team::sync();
  }

  static SHOAL_DEVICE int invert(const SharedMatrix<T>& a, int n, int exponent, int* origins) {
    Rows panel(a, n);
    eliminate_both_ways(panel, 0, n, a);
    record_origins(panel, origins);
    const int first_zero = first_where<Team, order>(n, [&](int i) { return a(i, 0) == T(0); });
    T pivots[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) pivots[r] = a(larger(panel.positions[r], 0), 0);
    Team::sync();

    // The columns have been rotated n places.
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      if (panel.positions[r] == Rows::absent) continue;
      const RowOfInverse<T> finish(pivots[r], exponent);
      SHOAL_UNROLL
      for (int place = 0; place < order; ++place) {
        const int k = place - (order - n);
        if (k >= 0) a.set(panel.positions[r], origins[k], finish(panel.rows[r][place]));
      }
    }
    Team::sync();
    return first_zero;
  }

  template <Direction Way, bool Adjoint>
  static SHOAL_DEVICE void solve_vector(const SharedMatrix<T, Adjoint>& triangle, int /*n*/,
                                        bool unit_diagonal, Vector& x) {
    substitute_by_lanes<Way>(triangle, unit_diagonal, x);
  }

  template <class Factor>
  static SHOAL_DEVICE void solve_columns(const Factor& factor, int n, const SharedMatrix<T>& x,
                                         int column, bool has_column, int /*columns*/) {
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
