#pragma once

#include <shoal/algorithms/dense/scaling.hpp>
#include <shoal/algorithms/dense/solve_triangular.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

template <class Worker, class T>
KOKKOS_FUNCTION int factor_finite_lower_triangle(const Worker& worker, const Matrix<T>& a) {
  using Real = RealOf<T>;
  for (Index j = 0; j < a.rows; ++j) {
    // One lane sums each entry, so the order of arithmetic does not depend on the team's size.
    worker.for_all(j, a.rows, [&](Index i) {
      T entry = a(i, j);
      for (Index p = 0; p < j; ++p) subtract_product(entry, a(i, p), conjugate(a(j, p)));
      a(i, j) = entry;
    });
    worker.sync();
    const Real pivot = real_part(a(j, j));
    worker.sync();
    if (!(pivot > 0)) return static_cast<int>(j + 1);

    const Real root = square_root(pivot);
    const Real inverse_root = 1 / root;
    worker.for_all(j, a.rows,
                   [&](Index i) { a(i, j) = i == j ? T(root) : a(i, j) * inverse_root; });
    worker.sync();
  }
  return 0;
}

/// Replaces A's lower triangle with its Cholesky factor, or with NaN. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int cholesky(const Worker& worker, const Matrix<T>& a) {
  if constexpr (is_complex<T>) {
    worker.for_all(Index{0}, a.rows, [&](Index i) { a(i, i).im = 0; });
    worker.sync();
  }
  const int info = all_finite(worker, a, Part::lower) ? factor_finite_lower_triangle(worker, a)
                                                      : info_not_finite;
  if (info != 0) fill_with_nan(worker, a, Part::lower);
  return info;
}

/// X = (L·Lᴴ)⁻¹·X
template <class Worker, class T>
KOKKOS_FUNCTION void cholesky_solve(const Worker& worker, const Matrix<const T>& l,
                                    const Matrix<T>& x) {
  solve_triangular(worker, l, Triangle::lower, false, x);
  solve_triangular(worker, l.adjoint(), Triangle::upper, false, x);
}

/// The second half of spd_solve: replaces B with X or with NaN, and returns the system's `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int finish_spd_solve(const Worker& worker, const Matrix<const T>& l,
                                     int factor_info, const Matrix<T>& b) {
  return solve_in_range(worker, {factor_info, 0}, b, [&](const Matrix<T>& x) {
    substitute_column(worker, l, Triangle::lower, false, x);
    substitute_column(worker, l.adjoint(), Triangle::upper, false, x);
  });
}

}  // namespace shoal::detail::dense
