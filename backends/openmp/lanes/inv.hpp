// Inverses from L and U. They solve X·L·U = Y, which keeps ‖I − X·A‖ small, as LAPACK's does.
#pragma once

#include <shoal/backends/openmp/lanes/lu.hpp>

namespace shoal::detail::openmp {

/// X = scale·(L·U)⁻¹. The first solve leaves the zeros of each row's start alone.
template <class Value>
void invert_factors(const Matrix<Value>& factors, const Diagonal<Value>& diagonal,
                    RealOf<Value> scale, const Matrix<Value>& x) {
  set_identity(x, Value(scale));
  for (Index k = 0; k < x.rows; k += resident_columns<Value>) {
    const Matrix<Value> rows = x.block(k, 0, resident_columns<Value>, x.cols).transposed();
    solve_lower(factors.from(k, k).transposed(), diagonal.from(k, 0), rows.from(k, 0));
    solve_upper(factors.transposed(), Diagonal<Value>{}, rows);
  }
}

template <class Value, int N, class Divisors>
SHOAL_INLINE void invert_factors(const SmallMatrix<Value, N>& factors, const Divisors& diagonal,
                                 RealOf<Value> scale, const Matrix<Value>& x) {
  SHOAL_UNROLL
  for (int i = 0; i < N; ++i) {
    Value row[N];
    SHOAL_UNROLL
    for (int j = 0; j < N; ++j) {
      row[j] = j == i ? Value(scale) : Value(0);
      SHOAL_UNROLL
      for (int p = i; p < j; ++p) subtract_product(row[j], row[p], factors(p, j));
      if (j >= i) row[j] = diagonal[j].divide(row[j]);
    }
    SHOAL_UNROLL
    for (int j = N - 1; j >= 0; --j) {
      SHOAL_UNROLL
      for (int p = N - 1; p > j; --p) subtract_product(row[j], row[p], factors(p, j));
      x(i, j) = row[j];
    }
  }
}

}  // namespace shoal::detail::openmp
