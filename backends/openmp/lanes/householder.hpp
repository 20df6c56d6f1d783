// Reflectors H = I − tau·v·vᴴ, in LAPACK's form: v[0] is one, and is neither stored nor read.
// Column k of `reflectors` holds v from row k down, and Q is H₀·H₁·….
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

/// Finds the H for which Hᴴ·x has one real entry and then zeros. That entry replaces x[0], and the
/// rest of v replaces the rest of x. Returns tau.
template <class Value>
Value make_reflector(const Matrix<Value>& x);

/// X = Q·X, or Qᴴ·X.
template <class Value>
void apply_reflectors(const Matrix<Value>& reflectors, const Matrix<Value>& tau, bool adjoint,
                      const Matrix<Value>& x);

/// Zeroes the first column below its head, keeps v there, and applies Hᴴ to the other columns.
template <class Value>
SHOAL_INLINE void eliminate_first_column(const Matrix<Value>& a, Value& tau) {
  tau = make_reflector(a.column(0));
  apply_reflectors(a, columns_at(&tau, 1), true, a.from(0, 1));
}

/// Replaces A with R and the reflectors. The entries of `tau` must lie side by side.
template <class Value>
void triangularise(const Matrix<Value>& a, const Matrix<Value>& tau);

/// Writes Q's leading columns. Its first `skip` rows and columns are the identity's, and the
/// reflectors act on the rest.
template <class Value>
void form_q(const Matrix<Value>& reflectors, const Matrix<Value>& tau, const Matrix<Value>& q,
            Index skip = 0);

}  // namespace shoal::detail::openmp
