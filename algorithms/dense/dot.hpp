#pragma once

#include <shoal/algorithms/dense/sums.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::dense {

/// Σ x[i]·y[i], with each vector's own conjugation.
template <class Worker, class T>
KOKKOS_FUNCTION T dot(const Worker& worker, const Matrix<const T>& x, const Matrix<const T>& y) {
  const T sum =
      sum_lanes<T>(worker, x.rows, [&](Index i) { return x.value(i, 0) * y.value(i, 0); });
  worker.sync();
  return sum;
}

}  // namespace shoal::detail::dense
