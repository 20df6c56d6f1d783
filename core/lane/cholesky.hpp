// The kernels in this folder work on one matrix per lane. `Value` is a scalar, or a SIMD vector
// that holds the same entry of several matrices, so they never branch on data.
#pragma once

#include <shoal/core/matrix.hpp>

namespace shoal::detail::lane {

/// A lane whose pivot is not positive gets zeros. It goes on with a zero column, so a finite
/// matrix raises no invalid-operation exception.
template <class Real>
struct CholeskyPivot {
  Real root;
  Real inverse_root;

  SHOAL_INLINE explicit CholeskyPivot(Real pivot) {
    const auto positive = pivot > Real(0);
    const Real safe_root = square_root(select(positive, pivot, Real(1)));
    inverse_root = select(positive, Real(1), Real(0)) / safe_root;
    root = select(positive, safe_root, Real(0));
  }
};

/// Factors column j, after those to its left. Where the minor is not positive, the diagonal entry
/// becomes zero.
template <class Value>
SHOAL_INLINE void cholesky_column(const Matrix<Value>& a, int j) {
  RealOf<Value> diagonal = real_part(a(j, j));
  for (int p = 0; p < j; ++p) subtract_squared_modulus(diagonal, a(j, p));
  const CholeskyPivot pivot(diagonal);
  a(j, j) = Value(pivot.root);

  for (Index i = j + 1; i < a.rows; ++i) {
    Value entry = a(i, j);
    for (int p = 0; p < j; ++p) subtract_product(entry, a(i, p), conjugate(a(j, p)));
    a(i, j) = entry * pivot.inverse_root;
  }
}

}  // namespace shoal::detail::lane
