// Screens a matrix for non-finite entries, and scales it so that an algorithm stays in range.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

template <class T>
SHOAL_INLINE RealOf<T> size_or_nan(T entry) {
  return magnitude(entry) + nan_unless_finite(entry);
}

/// NaN if any entry is NaN or infinite.
template <class Worker, class T>
KOKKOS_FUNCTION auto largest_entry(const Worker& worker, const Matrix<T>& a,
                                   Part part = Part::all) {
  using Value = typename Matrix<T>::Value;
  return fold_entries<Largest<RealOf<Value>>>(
      worker, a, [&](Index i, Index j) { return size_or_nan<Value>(a(i, j)); }, part);
}

template <class Worker, class T>
KOKKOS_FUNCTION bool all_finite(const Worker& worker, const Matrix<T>& a, Part part = Part::all) {
  return !std::isnan(largest_entry(worker, a, part));
}

/// Multiplies by 2^exponent.
template <class Worker, class T>
KOKKOS_FUNCTION void scale(const Worker& worker, const Matrix<T>& a, int exponent,
                           Part part = Part::all) {
  if (exponent == 0) return;
  for_each_entry(
      worker, a, [&](Index i, Index j) { a(i, j) = times_power_of_two(a(i, j), exponent); }, part);
}

/// The matrix that was given is 2^exponent times the one that is left.
struct Scaling {
  bool finite;
  int exponent;
};

/// Leaves a matrix with a non-finite entry as it is.
template <Arithmetic Kind, class Worker, class T>
KOKKOS_FUNCTION Scaling bring_into_range(const Worker& worker, const Matrix<T>& a) {
  const auto largest = largest_entry(worker, a);
  if (std::isnan(largest)) return {false, 0};
  const int exponent = exponent_to_remove<Kind>(largest);
  scale(worker, a, -exponent);
  return {true, exponent};
}

/// What became of a matrix that was brought into range and then factored.
struct Factored {
  int info;
  /// The factors are those of the matrix times 2^−exponent.
  int exponent;
};

/// Replaces B with X or with NaN, and returns the system's `info`. The lanes of a thread call
/// `substitute(column)`. Each column has its own scale, since a huge one's would flush a tiny one.
template <class Worker, class T, class Substitute>
SHOAL_INLINE int solve_in_range(const Worker& worker, Factored factored, const Matrix<T>& b,
                                const Substitute& substitute) {
  const int not_finite = worker.template fold_threads<Sum<int>>(Index{0}, b.cols, [&](Index j) {
    const Matrix<T> x = b.column(j);
    const auto scale_column = [&](int exponent) {
      if (exponent == 0) return;
      worker.for_lanes(Index{0}, x.rows,
                       [&](Index i) { x[i] = times_power_of_two(x[i], exponent); });
    };
    const RealOf<T> largest = worker.template fold_lanes<Largest<RealOf<T>>>(
        Index{0}, x.rows, [&](Index i) { return size_or_nan(x[i]); });
    if (std::isnan(largest)) return 1;
    if (factored.info != 0) return 0;

    const int removed = exponent_for_right_side(
        exponent_to_remove<Arithmetic::substitution>(largest), factored.exponent);
    scale_column(-removed);
    substitute(x);
    scale_column(removed - factored.exponent);
    return 0;
  });
  worker.sync();
  const int info = not_finite > 0 ? info_not_finite : factored.info;
  if (info != 0) fill_with_nan(worker, b);
  return info;
}

}  // namespace shoal::detail::dense
