// Screens a matrix for non-finite entries, and scales it so that an algorithm stays in range.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>

namespace shoal::detail::dense {

/// NaN if any entry is NaN or infinite.
template <class Worker, class T>
KOKKOS_FUNCTION auto largest_entry(const Worker& worker, const Matrix<T>& a,
                                   Part part = Part::all) {
  using Value = typename Matrix<T>::Value;
  return fold_entries<Largest<RealOf<Value>>>(
      worker, a,
      [&](Index i, Index j) {
        const Value entry = a(i, j);
        return magnitude(entry) + nan_unless_finite(entry);
      },
      part);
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

}  // namespace shoal::detail::dense
