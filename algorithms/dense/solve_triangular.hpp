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
  const int n = static_cast<int>(a.rows);
  // A thread takes a column all the way, so there is no barrier between the steps.
  worker.for_threads(Index{0}, x.cols, [&](Index j) {
    for (int step = 0; step < n; ++step) {
      const int k = lower ? step : n - 1 - step;
      const T known = worker.template fold_lanes<Sum<T>>(
          lower ? 0 : k + 1, lower ? k : n, [&](int p) { return a.value(k, p) * x(p, j); });
      worker.for_lanes(0, 1, [&](int) {
        const T remainder = x(k, j) - known;
        x(k, j) = unit_diagonal ? remainder : remainder / a.value(k, k);
      });
    }
  });
  worker.sync();
}

}  // namespace shoal::detail::dense
