// Puts each lane's eigenvalues or singular values in order, and its vectors with them.
#pragma once

#include <shoal/backends/openmp/lanes/exchange.hpp>

namespace shoal::detail::openmp {

/// Sorts the values, and records the exchanges that do so.
template <class Real>
SHOAL_INLINE void sort_values(const Matrix<Real>& values, bool descending,
                              const Pivots<Real>& exchanges) {
  const Real sign = descending ? -1 : 1;
  for (Index k = 0; k < values.rows; ++k) {
    Real best = times_sign(values[k], sign);
    Integers<Real> place = k;
    for (Index i = k + 1; i < values.rows; ++i) {
      const Real candidate = times_sign(values[i], sign);
      place = select(candidate < best, Integers<Real>(i), place);
      best = smaller(best, candidate);
    }
    exchange_by_blends<1>(values, k, place);
    exchanges[k] = place;
  }
}

/// Puts the vectors in their values' order.
template <class Value>
SHOAL_INLINE void finish_vectors(const Matrix<Value>& vectors, const Pivots<Value>& exchanges) {
  if (vectors.cols == 0) return;
  exchange_rows(vectors.transposed(), exchanges, {0, exchanges.rows});
  // A rotation by the identity, for another lane's sake, can take the sign off a zero. So all lose
  // it.
  for_each_entry(vectors.transposed(), [](Value& entry) { entry = entry + Value(0); });
}

}  // namespace shoal::detail::openmp
