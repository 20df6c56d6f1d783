#pragma once

#include <shoal/algorithms/dense/sums.hpp>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::dense {

template <class Worker, class T>
KOKKOS_FUNCTION T trace(const Worker& worker, const Matrix<const T>& a) {
  const T sum = sum_lanes<T>(worker, a.shorter_side(), [&](Index i) { return a.value(i, i); });
  worker.sync();
  return sum;
}

}  // namespace shoal::detail::dense
