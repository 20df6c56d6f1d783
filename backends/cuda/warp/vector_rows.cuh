#pragma once

#include <shoal/backends/cuda/thread/two_diagonals.cuh>
#include <shoal/backends/cuda/warp/raw_reflector.cuh>

namespace shoal::detail::cuda {

/// Eigenvectors or singular vectors in a team's registers, as they build up from the identity. The
/// rows are dealt to the lanes in turn, so reflectors and rotations act within a lane.
template <class Method>
class VectorRows {
  using T = typename Method::Scalar;
  using Team = typename Method::Team;
  static constexpr int order = Method::order;
  static constexpr int per_lane = order / Team::size;

 public:
  /// The product of the reflectors in `count` lines, whose heads are `Skip` past the diagonal. To
  /// be `Frugal` with registers, it reads each twice.
  template <int Skip, bool Frugal = false, bool ByRows>
  SHOAL_DEVICE void form(const Lines<T, order, ByRows>& lines, int count, const T* gammas) {
    for_each_entry([&](int r, int j) { rows_[r][j] = T(index(r) == j ? 1 : 0); });
    for_steps<order, Method::steps_at_once>(
        count, [&]<int First, int Length>(Step<First, Length> step) {
          if constexpr (First + Skip < order) {
            RawReflector<T, order, Step<First + Skip, Length>> reflector;
            reflector.recall(lines, step.k, {step.k + Skip}, gammas + step.k);
            T amounts[per_lane];
            SHOAL_UNROLL
            for (int r = 0; r < per_lane; ++r) amounts[r] = reflector.amount_for_row(rows_[r]);
            if constexpr (Frugal) {
              Team::sync();  // Or the compiler would keep the first reading.
              reflector.recall(lines, step.k, {step.k + Skip}, gammas + step.k);
            }
            SHOAL_UNROLL
            for (int r = 0; r < per_lane; ++r) reflector.subtract_from_row(amounts[r], rows_[r]);
          }
        });
  }

  /// Applies rotations[k] to columns k and k + 1, along the span.
  SHOAL_DEVICE void rotate(RowSpan span, const Rotation<RealOf<T>>* rotations) {
    constexpr int run = 4;
    SHOAL_UNROLL
    for (int first = 0; first < order; first += run) {
      if (first >= span.last) break;
      Rotation<RealOf<T>> fetched[run];
      SHOAL_UNROLL
      for (int k = first; k < first + run && k + 1 < order; ++k) {
        fetched[k - first] = read_entry(rotations + k);
      }
      SHOAL_UNROLL
      for (int k = first; k < first + run && k + 1 < order; ++k) {
        if (k < span.first || k >= span.last) continue;
        SHOAL_UNROLL
        for (auto& row : rows_) fetched[k - first].apply(row[k], row[k + 1]);
      }
    }
  }

  template <class Condition>
  SHOAL_DEVICE void negate_columns(const Condition& is_negated) {
    for_each_entry([&](int r, int j) { rows_[r][j] *= RealOf<T>(is_negated(j) ? -1 : 1); });
  }

  /// Calls `take(i, j, entry)` for this lane's entries, with j = `place(column)`. The whole team
  /// calls `place`.
  template <class Place, class Take>
  SHOAL_DEVICE void scatter(const Place& place, const Take& take) const {
    SHOAL_UNROLL
    for (int column = 0; column < order; ++column) {
      const int j = place(column);
      SHOAL_UNROLL
      for (int r = 0; r < per_lane; ++r) take(index(r), j, rows_[r][column]);
    }
  }

 private:
  static SHOAL_DEVICE int index(int r) { return r * Team::size + Team::rank(); }

  template <class Visit>
  static SHOAL_DEVICE void for_each_entry(const Visit& visit) {
    SHOAL_UNROLL
    for (int j = 0; j < order; ++j) {
      SHOAL_UNROLL
      for (int r = 0; r < per_lane; ++r) visit(r, j);
    }
  }

  T rows_[per_lane][order];
};

}  // namespace shoal::detail::cuda
