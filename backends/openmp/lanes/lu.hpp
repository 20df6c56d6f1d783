// Gaussian elimination with partial pivoting.
#pragma once

#include <shoal/backends/openmp/lanes/exchange.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>
#include <shoal/backends/openmp/lanes/substitution.hpp>

namespace shoal::detail::openmp {

/// The largest candidate from row k down, and the first of equals, as in LAPACK.
template <class Value>
SHOAL_INLINE Integers<Value> find_pivot(const Matrix<Value>& column, Index k) {
  RealOf<Value> best = pivot_size(column[k]);
  Integers<Value> pivot = k;
  for (Index i = k + 1; i < column.rows; ++i) {
    const RealOf<Value> size = pivot_size(column[i]);
    pivot = select(size > best, Integers<Value>(i), pivot);
    best = larger(best, size);
  }
  return pivot;
}

/// Clears column j below row k, in the first `Cols` columns, and keeps the multipliers there.
template <int Cols, class Value>
SHOAL_INLINE void eliminate_below(const Matrix<Value>& panel, Index k, int j, Value pivot) {
  Value pivot_row[Cols];
  SHOAL_UNROLL
  for (int c = j + 1; c < Cols; ++c) pivot_row[c] = panel(k, c);
  for (Index i = k + 1; i < panel.rows; ++i) {
    // Real numbers get a true division, so that a multiple of the pivot's row cancels exactly.
    const Value multiplier = panel(i, j) = panel(i, j) / pivot;
    SHOAL_UNROLL
    for (int c = j + 1; c < Cols; ++c) subtract_product(panel(i, c), multiplier, pivot_row[c]);
  }
}

template <int Cols, class Value>
SHOAL_INLINE void eliminate_below(const Matrix<Value>& panel, Index k, int j) {
  // Below a zero pivot all is zero.
  eliminate_below<Cols>(panel, k, j, select(is_zero(panel(k, j)), Value(1), panel(k, j)));
}

/// Replaces a finite A with L and U. It goes on past a zero pivot.
template <class Value>
void eliminate_recursively(const Matrix<Value>& a, const Pivots<Value>& pivots);

template <class Value>
SHOAL_INLINE void eliminate(const Matrix<Value>& a, const Pivots<Value>& pivots) {
  eliminate_recursively(a, pivots);
}

template <class Value, int N>
SHOAL_INLINE void bring_up_pivot(const SmallMatrix<Value, N>& a, const Pivots<Value>& pivots,
                                 int k) {
  const Integers<Value> pivot = pivots[k] = find_pivot(a.column(k), k);
  exchange_by_blends<N>(a, k, pivot);
}

template <class Value, int N>
SHOAL_INLINE void eliminate(const SmallMatrix<Value, N>& a, const Pivots<Value>& pivots) {
  SHOAL_UNROLL
  for (int k = 0; k < N; ++k) {
    bring_up_pivot(a, pivots, k);
    eliminate_below<N>(a, k, k);
  }
}

/// Eliminates at a scale where nothing overflows.
template <class Square, class Value = typename Square::Value>
SHOAL_INLINE Scaled<Value> eliminate_in_range(const Square& a, const Pivots<Value>& pivots) {
  Scaled<Value> factored = bring_into_range<Arithmetic::sums>(a);
  eliminate(a, pivots);
  factored.info = first_of(factored.info, first_zero_on_diagonal(a));
  return factored;
}

/// The same, and makes the factors ready to solve with.
template <class Square, class Value>
SHOAL_INLINE Scaled<Value> prepare_to_solve(const Square& a, const Pivots<Value>& pivots,
                                            const Diagonal<Value>& diagonal) {
  const Scaled<Value> factored = eliminate_in_range(a, pivots);
  if (any(factored.info != 0)) replace_with_identity(a, factored.info != 0);
  read_diagonal(a, diagonal);
  return factored;
}

/// X = (L·U)⁻¹·X
template <class Square, class Value>
SHOAL_INLINE void substitute_lu(const Square& factors, const Diagonal<Value>& diagonal,
                                const Matrix<Value>& x) {
  solve_lower(factors, Diagonal<Value>{}, x);
  solve_upper(factors, diagonal, x);
}

/// X = (L·U)⁻ᵀ·X
template <class Square, class Value>
SHOAL_INLINE void substitute_lu_transposed(const Square& factors, const Diagonal<Value>& diagonal,
                                           const Matrix<Value>& x) {
  solve_lower(transpose_of(factors), diagonal, x);
  solve_upper(transpose_of(factors), Diagonal<Value>{}, x);
}

}  // namespace shoal::detail::openmp
