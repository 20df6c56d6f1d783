// A crew's passes over every entry of its matrix: screening, scaling and filling.
#pragma once

#include <shoal/backends/cuda/crew/crew.cuh>
#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/backends/cuda/thread/verdict.cuh>
#include <shoal/core/matrix.hpp>

namespace shoal::detail::cuda {

/// Sets each entry to `change(entry)`, and synchronises.
template <class T, class Change>
SHOAL_DEVICE void change_entries(const Crew& crew, const StridedMatrix<T>& a,
                                 const Change& change) {
  crew.for_own_entries(a.rows, a.cols, [&](int i, int j) { a.set(i, j, change(a(i, j))); });
  crew.sync();
}

/// Afterwards the crew may change the matrix.
template <class T>
SHOAL_DEVICE SizeKey<RealOf<T>> largest_entry(const Crew& crew, const StridedMatrix<T>& a) {
  int key = 0;
  crew.in_warp().for_own_entries(a.rows, a.cols,
                                 [&](int i, int j) { key = larger(key, size_key(a(i, j))); });
  crew.sync();
  return {crew.largest(key)};
}

/// Multiplies by a power of two that is usually one, and synchronises.
template <class T>
SHOAL_DEVICE void scale(const Crew& crew, const StridedMatrix<T>& a, int exponent) {
  const auto factor = power_of_two<RealOf<T>>(exponent);
  change_entries(crew, a.resized(a.rows, exponent == 0 ? 0 : a.cols),
                 [&](T entry) { return entry * factor; });
}

/// Screens a matrix, and scales it so that sums of its entries stay in range.
template <class T>
SHOAL_DEVICE Verdict bring_into_range(const Crew& crew, const StridedMatrix<T>& a) {
  const auto largest = largest_entry(crew, a);
  const int exponent = largest.is_finite() ? largest.excess_exponent() : 0;
  scale(crew, a, -exponent);
  return {largest.is_finite() ? 0 : info_not_finite, exponent};
}

/// Screens a matrix, and scales its largest entry to near one. A flagged matrix becomes zero, so
/// that an iteration meets only finite numbers.
template <class T>
SHOAL_DEVICE Verdict normalise(const Crew& crew, const StridedMatrix<T>& a, bool is_present) {
  const auto largest = largest_entry(crew, a);
  const bool is_usable = is_present && largest.is_finite();
  const int exponent = is_usable ? largest.exponent() : 0;
  const AnyPowerOfTwo<RealOf<T>> factor(-exponent);
  change_entries(crew, a, [&](T entry) { return is_usable ? factor.times(entry) : T(0); });
  return {is_usable ? 0 : info_not_finite, exponent};
}

/// Makes a Hermitian matrix of the lower triangle, and synchronises.
template <class T>
SHOAL_DEVICE void mirror_lower_triangle(const Crew& crew, const StridedMatrix<T>& a) {
  crew.for_own(0, a.rows, [&](int i) {
#pragma unroll 2
    for (int j = 0; j < i; ++j) a.set(j, i, conjugate(a(i, j)));
    if (is_complex<T>) a.set(i, i, T(real_part(a(i, i))));
  });
  crew.sync();
}

/// Synchronises before and after.
template <class T>
SHOAL_DEVICE void fill_with_nan_if(const Crew& crew, const StridedMatrix<T>& a, bool flagged) {
  crew.sync();
  change_entries(crew, a.resized(a.rows, flagged ? a.cols : 0),
                 [](T) { return not_a_number<T>(); });
}

/// Writes `entry(i, j)` straight to global memory, with neighbouring threads along whichever of its
/// dimensions is closer together.
template <class T, class Entry>
SHOAL_DEVICE void write_entries(const Crew& crew, const Matrix<T>& output, const Entry& entry) {
  const bool by_rows = distance_of(output.col_stride) <= distance_of(output.row_stride);
  const Matrix<T> oriented = by_rows ? output : output.transposed();
  crew.for_own_entries(
      static_cast<int>(oriented.rows), static_cast<int>(oriented.cols),
      [&](int i, int j) { oriented(i, j) = entry(by_rows ? i : j, by_rows ? j : i); });
}

}  // namespace shoal::detail::cuda
