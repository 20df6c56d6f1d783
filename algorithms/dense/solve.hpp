// Solving and inverting with LU factors.
#pragma once

#include <shoal/algorithms/dense/lu.hpp>
#include <shoal/algorithms/dense/solve_triangular.hpp>

namespace shoal::detail::dense {

/// X = P·X, or Pᵀ·X if `undo`. One lane takes each column through all the exchanges.
template <class Worker, class Pivot, class T>
KOKKOS_FUNCTION void permute_rows(const Worker& worker, const Matrix<Pivot>& pivots, bool undo,
                                  const Matrix<T>& x, int base = 0) {
  worker.for_all(Index{0}, x.cols, [&](Index j) {
    for (Index step = 0; step < pivots.rows; ++step) {
      const Index k = undo ? pivots.rows - 1 - step : step;
      exchange(x(k, j), x(static_cast<Index>(pivots[k]) - base, j));
    }
  });
  worker.sync();
}

/// X = op(A)⁻¹·X, from A's factors. Pivots count from `base`, and one that names no row makes X
/// NaN.
template <class Worker, class T, class Pivot>
KOKKOS_FUNCTION void lu_solve(const Worker& worker, const Matrix<const T>& factors,
                              const Matrix<const Pivot>& pivots, Op op, const Matrix<T>& x,
                              int base = 0) {
  const int stray_pivots = fold_entries<Sum<int>>(worker, pivots, [&](Index i, Index) {
    const Index row = static_cast<Index>(pivots[i]) - base;
    return row < 0 || row >= x.rows ? 1 : 0;
  });
  if (stray_pivots > 0) return fill_with_nan(worker, x);

  const bool transposed = op != Op::plain;
  if (!transposed) permute_rows(worker, pivots, false, x, base);
  solve_triangular(worker, with_op(op, factors), Triangle::lower, !transposed, x);
  solve_triangular(worker, with_op(op, factors), Triangle::upper, transposed, x);
  if (transposed) permute_rows(worker, pivots, true, x, base);
}

/// The second half of solve: replaces P·B with X or with NaN, and returns the system's `info`.
template <class Worker, class T>
SHOAL_INLINE int finish_solve(const Worker& worker, const Matrix<const T>& factors,
                              Factored factored, const Matrix<T>& b) {
  return solve_in_range(worker, factored, b, [&](const Matrix<T>& x) {
    substitute_column(worker, factors, Triangle::lower, true, x);
    substitute_column(worker, factors, Triangle::upper, false, x);
  });
}

/// Replaces B with A⁻¹·B, destroying A. B's rows move with A's, so no pivots need a place.
template <class Worker, class T>
SHOAL_INLINE int solve(const Worker& worker, const Matrix<T>& a, const Matrix<T>& b) {
  const Factored factored = eliminate_in_range(
      worker, a, [&](int step, int row) { exchange_rows(worker, b, step, row); });
  return finish_solve(worker, a.read_only(), factored, b);
}

SHOAL_INLINE constexpr Index inv_workspace(Index n) { return n; }

/// X = A⁻¹, destroying A. It solves X·A = I, which keeps that residual small, as LAPACK's does.
template <class Worker, class T>
KOKKOS_FUNCTION int inv(const Worker& worker, const Matrix<T>& a, const Matrix<T>& x, T* work) {
  // Real numbers, since the workspace is not made of ints.
  using Real = RealOf<T>;
  const Matrix<Real> pivots = columns_at(reinterpret_cast<Real*>(work), a.rows);
  const Factored factored =
      eliminate_in_range(worker, a, RecordPivots<Worker, Real>{worker, pivots});
  if (factored.info != 0) {
    fill_with_nan(worker, x);
    return factored.info;
  }
  // Scaling down comes before the solve and scaling up after it, so that no step overflows.
  set_identity(worker, x);
  scale(worker, x, -larger(factored.exponent, 0));
  lu_solve(worker, a.read_only(), pivots.read_only(), Op::transpose, x.transposed());
  scale(worker, x, -smaller(factored.exponent, 0));
  return 0;
}

}  // namespace shoal::detail::dense
