// Triangular solves. An upper triangle is a lower one read from its far corner.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::openmp {

/// A triangle's diagonal, prepared for dividing by. With no entries it stands for ones.
template <class Value>
using Diagonal = Matrix<Divisor<Value>>;

template <class Value>
SHOAL_INLINE void read_diagonal(const Matrix<Value>& a, const Diagonal<Value>& diagonal) {
  for (Index k = 0; k < a.rows; ++k) diagonal[k] = Divisor<Value>(a(k, k));
}

/// X = L⁻¹·X
template <class Value>
void solve_lower(const Matrix<Value>& l, const Diagonal<Value>& diagonal, const Matrix<Value>& x);

template <class Value, int N>
SHOAL_INLINE void solve_lower(SmallMatrix<Value, N> l, Diagonal<Value> diagonal, Matrix<Value> x) {
  for (Index j = 0; j < x.cols; ++j) {
    Value solved[N];
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) {
      Value rest = x(i, j);
      SHOAL_UNROLL
      for (int p = 0; p < i; ++p) subtract_product(rest, l(i, p), solved[p]);
      x(i, j) = solved[i] = diagonal.cols == 0 ? rest : diagonal[i].divide(rest);
    }
  }
}

/// X = U⁻¹·X
template <class Square, class Value>
SHOAL_INLINE void solve_upper(Square u, Diagonal<Value> diagonal, Matrix<Value> x) {
  const Square half_turned = transpose_of(upside_down(transpose_of(upside_down(u))));
  solve_lower(half_turned, diagonal.cols == 0 ? diagonal : upside_down(diagonal), upside_down(x));
}

/// X = L⁻ᴴ·X, as the conjugate of L⁻ᵀ times that of X.
template <class Square, class Value>
SHOAL_INLINE void solve_lower_adjoint(Square l, Diagonal<Value> diagonal, Matrix<Value> x) {
  conjugate_in_place(x);
  solve_upper(transpose_of(l), diagonal, x);
  conjugate_in_place(x);
}

}  // namespace shoal::detail::openmp
