// The kernels in this folder work on one matrix per lane. `Value` is a scalar, or a SIMD vector
// that holds the same entry of several matrices, so they never branch on data.
#pragma once

#include <shoal/core/matrix.hpp>

namespace shoal::detail::lane {

/// Factors column j of a panel whose diagonal starts at its top, after those to its left. Where the
/// minor is not positive, the diagonal entry becomes zero.
template <class Value>
SHOAL_INLINE void cholesky_column(const Matrix<Value>& panel, int j) {
  using Real = RealOf<Value>;
  Real pivot = real_part(panel(j, j));
  for (int p = 0; p < j; ++p) subtract_squared_modulus(pivot, panel(j, p));

  // A failed lane goes on with a zero column, which raises no floating-point exception.
  const auto positive = pivot > Real(0);
  const Real root = square_root(select(positive, pivot, Real(1)));
  const Real inverse_root = select(positive, Real(1) / root, Real(0));
  panel(j, j) = Value(select(positive, root, Real(0)));

  for (Index i = j + 1; i < panel.rows; ++i) {
    Value entry = panel(i, j);
    for (int p = 0; p < j; ++p) subtract_product(entry, panel(i, p), conjugate(panel(j, p)));
    panel(i, j) = entry * inverse_root;
  }
}

}  // namespace shoal::detail::lane
