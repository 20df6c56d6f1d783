// Evenly spaced entries of any real type, as one vector of the type that they are worked on in.
#pragma once

#include <shoal/backends/openmp/simd/masked.hpp>
#include <shoal/core/half.hpp>

namespace shoal::detail::openmp {

template <class T>
using WideVector = Simd<Widened<std::remove_const_t<T>>>;

/// Reads `count` entries, or as many as fit. Spare lanes hold zeros.
template <class T>
SHOAL_INLINE WideVector<T> load_run(const T* first, Index stride, Index count) {
  using Vector = WideVector<T>;
  if (stride == 1 && count >= Vector::width) {
    if constexpr (is_half<T>) {
      float widened[Vector::width];
#pragma omp simd
      for (int lane = 0; lane < Vector::width; ++lane) widened[lane] = first[lane];
      return Vector::load(widened);
    } else {
      return Vector::load(first);
    }
  }
  if constexpr (!is_half<T>) {
    if (stride == 1) return load_masked(first, first_lanes(count));
  }
  Widened<T> gathered[Vector::width] = {};
  for (Index lane = 0; lane < smaller<Index>(count, Vector::width); ++lane)
    gathered[lane] = first[lane * stride];
  return Vector::load(gathered);
}

template <class T>
SHOAL_INLINE void store_run(T* first, Index stride, Index count, WideVector<T> vector) {
  Widened<T> entries[vector.width];
  vector.store(entries);
  if (stride == 1 && count >= vector.width) {
#pragma omp simd
    for (int lane = 0; lane < WideVector<T>::width; ++lane) first[lane] = entries[lane];
  } else {
    for (Index lane = 0; lane < smaller<Index>(count, vector.width); ++lane)
      first[lane * stride] = entries[lane];
  }
}

}  // namespace shoal::detail::openmp
