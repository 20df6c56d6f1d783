// Gaussian elimination with partial pivoting.
#pragma once

#include <shoal/algorithms/dense/scaling.hpp>
#include <shoal/core/divisor.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

/// The largest candidate, and the first of equals, as in LAPACK.
template <class Real>
struct BestPivot {
  Real size;
  int row;

  static SHOAL_INLINE BestPivot start() { return {-1, -1}; }
  static SHOAL_INLINE BestPivot join(BestPivot a, BestPivot b) {
    return b.size > a.size || (b.size == a.size && b.row < a.row) ? b : a;
  }
};

/// Leaves the worker unsynchronised.
template <class Worker, class T>
SHOAL_INLINE void exchange_rows(const Worker& worker, const Matrix<T>& a, int first, int second) {
  if (first == second) return;
  // Several columns at once, since a store would hold back the next column's loads.
  constexpr int at_once = 8;
  worker.for_all(Index{0}, divide_rounding_up(a.cols, at_once), [&](Index chunk) {
    const Matrix<T> columns = a.block(0, chunk * at_once, a.rows, at_once);
    T upper[at_once] = {};
    T lower[at_once] = {};
    SHOAL_UNROLL
    for (int j = 0; j < at_once; ++j) {
      if (j >= columns.cols) break;
      upper[j] = columns(first, j);
      lower[j] = columns(second, j);
    }
    SHOAL_UNROLL
    for (int j = 0; j < at_once; ++j) {
      if (j >= columns.cols) break;
      columns(first, j) = lower[j];
      columns(second, j) = upper[j];
    }
  });
}

/// Subtracts from entry (i, j) what the first `steps` steps of elimination would have, and returns
/// it.
template <class T>
SHOAL_INLINE T bring_up_to_date(const Matrix<T>& a, int i, int j, int steps) {
  T entry = a(i, j);
  for (int p = 0; p < steps; ++p) subtract_product(entry, a(i, p), a(p, j));
  if (steps > 0) a(i, j) = entry;
  return entry;
}

/// Replaces a finite A with L and U, and calls `on_pivot(step, row)` for each exchange of rows.
/// Returns the 1-based position of the first zero pivot, or 0. It goes on past one.
///
/// In Crout's order, which leaves an entry alone until its own step, and so stores it least often.
template <class Worker, class T, class OnPivot>
SHOAL_INLINE int eliminate(const Worker& worker, const Matrix<T>& a, const OnPivot& on_pivot) {
  using Pivot = BestPivot<RealOf<T>>;
  const int m = static_cast<int>(a.rows);
  const int n = static_cast<int>(a.cols);
  int info = 0;
  for (int k = 0; k < smaller(m, n); ++k) {
    const Pivot best = worker.template fold_all<Pivot>(k, m, [&](int i) {
      return Pivot{pivot_size(bring_up_to_date(a, i, k, k)), i};
    });
    worker.sync();
    const int row = larger(best.row, k);  // There is no best among NaNs, which overflow can make.
    const T pivot = a(row, k);
    worker.sync();
    exchange_rows(worker, a, k, row);
    on_pivot(k, row);
    worker.sync();

    if (best.size != 0) {
      // A true division, so that a real multiple of the pivot's row cancels exactly.
      worker.for_all(k + 1, m, [&](int i) { a(i, k) = a(i, k) / pivot; });
    } else if (info == 0) {
      info = k + 1;
    }
    worker.for_all(k + 1, n, [&](int j) { bring_up_to_date(a, k, j, k); });
    worker.sync();
  }
  return info;
}

/// An `on_pivot` that keeps the pivots. They may be stored as any number type.
template <class Worker, class Pivot>
struct RecordPivots {
  const Worker& worker;
  const Matrix<Pivot>& pivots;
  int base = 0;

  SHOAL_INLINE void operator()(int step, int row) const {
    worker.once([&] { pivots[step] = static_cast<Pivot>(base + row); });
  }
};

/// P·A = L·U, in place, with pivots that count from `base`. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int lu(const Worker& worker, const Matrix<T>& a, const Matrix<int>& pivots,
                       int base = 0) {
  if (all_finite(worker, a)) {
    return eliminate(worker, a, RecordPivots<Worker, int>{worker, pivots, base});
  }
  fill_with_nan(worker, a);
  for_each_entry(worker, pivots, [&](Index i, Index) { pivots[i] = base + static_cast<int>(i); });
  return info_not_finite;
}

/// Eliminates at a scale where nothing overflows.
template <class Worker, class T, class OnPivot>
SHOAL_INLINE Factored eliminate_in_range(const Worker& worker, const Matrix<T>& a,
                                         const OnPivot& on_pivot) {
  const Scaling scaling = bring_into_range<Arithmetic::sums>(worker, a);
  if (!scaling.finite) return {info_not_finite, 0};
  return {eliminate(worker, a, on_pivot), scaling.exponent};
}

}  // namespace shoal::detail::dense
