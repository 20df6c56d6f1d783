#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::dense {

template <class Worker, class T>
KOKKOS_FUNCTION RealOf<T> largest_column_sum(const Worker& worker, const Matrix<const T>& a) {
  using Real = RealOf<T>;
  const Real largest = worker.template fold_threads<Largest<Real>>(Index{0}, a.cols, [&](Index j) {
    return worker.template fold_lanes<Sum<Real>>(Index{0}, a.rows,
                                                 [&](Index i) { return modulus(a(i, j)); });
  });
  worker.sync();
  return largest;
}

template <class Worker, class T>
KOKKOS_FUNCTION RealOf<T> frobenius_norm(const Worker& worker, const Matrix<const T>& a) {
  using Real = RealOf<T>;
  const Real largest = fold_entries<Largest<Real>>(worker, a, [&](Index i, Index j) {
    return larger_or_nan(magnitude(real_part(a(i, j))), magnitude(imaginary_part(a(i, j))));
  });
  if (!std::isfinite(largest)) return largest;
  const Real scale = scale_for_squares(largest);
  const Real squares = fold_entries<Sum<Real>>(
      worker, a, [&](Index i, Index j) { return squared_modulus(a(i, j) * scale); });
  return square_root(squares) / scale;
}

/// A vector is a matrix of one column. `two` is right only for those.
template <class Worker, class T>
KOKKOS_FUNCTION RealOf<T> norm(const Worker& worker, const Matrix<const T>& a, Norm kind) {
  if (kind == Norm::two || kind == Norm::frobenius) return frobenius_norm(worker, a);
  return largest_column_sum(worker, kind == Norm::one ? a : a.transposed());
}

}  // namespace shoal::detail::dense
