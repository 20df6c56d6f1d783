#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/divisor.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::dense {

/// x = A⁻¹·x, where A is the named triangle. It runs in the lanes of one thread, so there is no
/// barrier between the steps.
template <class Worker, class T>
SHOAL_INLINE void substitute_column(const Worker& worker, const Matrix<const T>& a,
                                    Triangle triangle, bool unit_diagonal, const Matrix<T>& x) {
  const bool lower = triangle == Triangle::lower;
  const int n = static_cast<int>(a.rows);
  for (int step = 0; step < n; ++step) {
    const int k = lower ? step : n - 1 - step;
    const T known = worker.template fold_lanes<Sum<T>>(lower ? 0 : k + 1, lower ? k : n,
                                                       [&](int p) { return a.value(k, p) * x[p]; });
    worker.for_lanes(0, 1, [&](int) {
      const T remainder = x[k] - known;
      x[k] = unit_diagonal ? remainder : remainder / a.value(k, k);
    });
  }
}

/// X = A⁻¹·X by substitution, where A is the named triangle.
template <class Worker, class T>
KOKKOS_FUNCTION void solve_triangular(const Worker& worker, const Matrix<const T>& a,
                                      Triangle triangle, bool unit_diagonal, const Matrix<T>& x) {
  worker.for_threads(Index{0}, x.cols, [&](Index j) {
    substitute_column(worker, a, triangle, unit_diagonal, x.column(j));
  });
  worker.sync();
}

}  // namespace shoal::detail::dense
