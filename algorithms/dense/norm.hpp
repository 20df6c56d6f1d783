#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/algorithms/dense/sums.hpp>
#include <shoal/core/options.hpp>

namespace shoal::detail::dense {

template <class Worker, class T>
KOKKOS_FUNCTION RealOf<T> largest_column_sum(const Worker& worker, const Matrix<const T>& a) {
  using Real = RealOf<T>;
  const Real largest = worker.template fold_threads<Largest<Real>>(Index{0}, a.cols, [&](Index j) {
    return sum_lanes<Real>(worker, a.rows, [&](Index i) { return modulus(a(i, j)); });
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
  const auto in_column = [&](Index j) {
    return sum_lanes<Real>(worker, a.rows,
                           [&](Index i) { return squared_modulus(a(i, j) * scale); });
  };
  const Real squares = a.cols == 1 ? in_column(0) : sum_threads<Real>(worker, a.cols, in_column);
  worker.sync();
  return square_root(squares) / scale;
}

/// A vector is a matrix of one column. `two` is right only for those.
template <class Worker, class T>
KOKKOS_FUNCTION RealOf<T> norm(const Worker& worker, const Matrix<const T>& a, Norm kind) {
  if (kind == Norm::two || kind == Norm::frobenius) return frobenius_norm(worker, a);
  return largest_column_sum(worker, kind == Norm::one ? a : a.transposed());
}

}  // namespace shoal::detail::dense
