#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/divisor.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::dense {

/// X = A⁻¹·X by substitution, where A is the named triangle.
template <class Worker, class T>
KOKKOS_FUNCTION void solve_triangular(const Worker& worker, const Matrix<const T>& a,
                                      Triangle triangle, bool unit_diagonal, const Matrix<T>& x) {
  const bool lower = triangle == Triangle::lower;
  const Index n = a.rows;
  for (Index step = 0; step < n; ++step) {
    const Index k = lower ? step : n - 1 - step;
    if (!unit_diagonal) {
      worker.for_all(Index{0}, x.cols, [&](Index j) { x(k, j) = x(k, j) / a.value(k, k); });
      worker.sync();
    }
    const Index first = lower ? k + 1 : 0;
    const Matrix<T> unsolved = x.block(first, 0, n - 1 - step, x.cols);
    for_each_entry(worker, unsolved, [&](Index i, Index j) {
      subtract_product(unsolved(i, j), a.value(first + i, k), x(k, j));
    });
  }
}

}  // namespace shoal::detail::dense
