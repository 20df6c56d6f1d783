#pragma once

#include <shoal/backends/openmp/lanes/scaling.hpp>
#include <shoal/core/lane/cholesky.hpp>

namespace shoal::detail::openmp {

/// Replaces a finite lower triangle with L. It may change the entries above the diagonal.
template <class Value>
void cholesky_in_panels(const Matrix<Value>& a);

template <int Cols, class Value>
SHOAL_INLINE void cholesky_panel(const Matrix<Value>& panel) {
  SHOAL_UNROLL
  for (int j = 0; j < Cols; ++j) lane::cholesky_column(panel, j);
}

template <class Value>
SHOAL_INLINE void factor_positive(const Matrix<Value>& a) {
  cholesky_in_panels(a);
}

template <class Value, int N>
SHOAL_INLINE void factor_positive(const SmallMatrix<Value, N>& a) {
  cholesky_panel<N>(a);
}

/// A = L·Lᴴ, in A's lower triangle. Returns `info`.
template <class Square, class Value = typename Square::Value>
SHOAL_INLINE Integers<Value> cholesky(const Square& a) {
  make_diagonal_real(a);
  const Integers<Value> info = screen(a, Part::lower);
  factor_positive(a);
  return first_of(info, first_zero_on_diagonal(a));
}

}  // namespace shoal::detail::openmp
