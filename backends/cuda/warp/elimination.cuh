// Elimination with partial pivoting, on a panel in registers.
#pragma once

#include <shoal/backends/cuda/thread/pivot_divisor.cuh>
#include <shoal/backends/cuda/warp/pivot_search.cuh>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::cuda {

enum class Elimination {
  /// Clears below each pivot, and leaves L and U.
  gauss,
  /// Clears above it too, and leaves the matrix of these row operations. Dividing its rows by their
  /// pivots, and undoing the exchanges on its columns, gives the inverse.
  gauss_jordan,
};

/// Stands in for an array of pivots or origins that the caller has no use for.
struct NotWanted {};

template <class Output>
inline constexpr bool is_wanted = !std::is_same_v<Output, NotWanted>;

/// Finishes a row that Gauss-Jordan elimination left, for a matrix that was scaled by 2^−exponent.
template <class T>
class RowOfInverse {
 public:
  SHOAL_DEVICE RowOfInverse(T pivot, int exponent)
      : pivot_(pivot),
        before_(times_power_of_two(RealOf<T>(1), -larger(exponent, 0))),
        after_(times_power_of_two(RealOf<T>(1), -smaller(exponent, 0))) {}

  /// Scaling down comes first and scaling up last, so that no step overflows.
  SHOAL_DEVICE T operator()(T entry) const { return pivot_.divide(entry * before_) * after_; }

 private:
  Divisor<T> pivot_;
  RealOf<T> before_;
  RealOf<T> after_;
};

/// The row that ends at `position` after these exchanges.
SHOAL_DEVICE int origin_of(int position, const int* pivots, int steps) {
#pragma unroll 4
  for (int step = steps - 1; step >= 0; --step) {
    const int other = pivots[step];
    if (position == step || position == other) position = step + other - position;
  }
  return position;
}

/// Moves the pivot's row to `position`, and shows its entries from `first_column` on to the team.
template <class Rows, class T>
SHOAL_DEVICE void publish_pivot_row(Rows& panel, int pivot_position, int position, int first_column,
                                    T* published) {
  SHOAL_UNROLL
  for (int r = 0; r < Rows::rows_per_lane; ++r) {
    const bool is_pivot = panel.positions[r] == pivot_position;
    if (is_pivot) write_packets(published, panel.rows[r], first_column);
    if (panel.positions[r] == position) panel.positions[r] = pivot_position;
    if (is_pivot) panel.positions[r] = position;
  }
  Rows::Team::sync();
}

/// Eliminates a panel's first `steps` columns, whose pivots go to the positions from `first` on.
/// Step k publishes its row at position first + k of `scratch`, and calls `on_pivot(k, position)`
/// with where that row came from. Returns the 1-based step of the first zero pivot, or 0.
template <Elimination Kind, class Rows, class T, class OnPivot>
SHOAL_DEVICE int eliminate(Rows& panel, int first, int steps, const SharedMatrix<T>& scratch,
                           const OnPivot& on_pivot) {
  constexpr bool is_gauss = Kind == Elimination::gauss;
  int first_zero = 0;
  SHOAL_UNROLL
  for (int k = 0; k < Rows::width; ++k) {
    if (k >= steps) break;
    const int position = first + k;
    const int first_column = is_gauss ? k : 0;
    const auto pivot = find_pivot(panel, k, position);
    on_pivot(k, pivot.position);
    publish_pivot_row(panel, pivot.position, position, first_column, scratch.row(position));

    T pivot_row[Rows::width];
    read_packets(pivot_row, scratch.row(position), first_column);
    if (first_zero == 0 && pivot_row[k] == T(0)) first_zero = k + 1;
    const PivotDivisor<T> divisor(pivot_row[k], pivot.size);

    T multipliers[Rows::rows_per_lane];
    SHOAL_UNROLL
    for (int r = 0; r < Rows::rows_per_lane; ++r) {
      T& entry = panel.rows[r][k];
      const bool changes =
          is_gauss ? panel.positions[r] > position : panel.positions[r] != position;
      const T quotient = divisor.divide(entry);
      multipliers[r] = changes ? quotient : T(0);
      if constexpr (is_gauss) {
        if (changes) entry = quotient;
      } else {
        entry = changes ? -quotient : T(1);
      }
    }
    SHOAL_UNROLL
    for (int j = first_column; j < Rows::width; ++j) {
      if (j == k) continue;
      SHOAL_UNROLL
      for (int r = 0; r < Rows::rows_per_lane; ++r) {
        subtract_product(panel.rows[r][j], multipliers[r], pivot_row[j]);
      }
    }
  }
  return first_zero;
}

}  // namespace shoal::detail::cuda
