#pragma once

#include <shoal/backends/cuda/thread/pivot_divisor.cuh>

namespace shoal::detail::cuda {

template <class T>
SHOAL_DEVICE void exchange_if(bool condition, T& a, T& b) {
  const T first = a;
  a = condition ? b : a;
  b = condition ? first : b;
}

template <class Real>
struct LargestEntry {
  int row;
  Real size;
};

/// LAPACK's pivot among `entry(first)` to `entry(N - 1)`. Rows from `height` on are never chosen.
template <int N, class Entry>
SHOAL_DEVICE auto find_pivot_alone(int first, int height, const Entry& entry) {
  using Real = decltype(pivot_size(entry(first)));
  LargestEntry<Real> largest{first, pivot_size(entry(first))};
  SHOAL_UNROLL
  for (int i = first + 1; i < N; ++i) {
    const Real size = pivot_size(entry(i));
    if (size > largest.size && i < height) largest = {i, size};
  }
  return largest;
}

/// Replaces a matrix in one thread's registers with L and U. It moves the rows, and their `origins`
/// with them, and calls `on_pivot(step, row)`. Rows from `height` on are never pivots.
template <class T, int N, class OnPivot>
SHOAL_DEVICE void eliminate_alone(T (&a)[N][N], int (&origins)[N], int height,
                                  const OnPivot& on_pivot) {
  SHOAL_UNROLL
  for (int k = 0; k < N; ++k) {
    const auto [row, size] = find_pivot_alone<N>(k, height, [&](int i) { return a[i][k]; });
    on_pivot(k, row);
    SHOAL_UNROLL
    for (int i = k + 1; i < N; ++i) {
      exchange_if(i == row, origins[k], origins[i]);
      SHOAL_UNROLL
      for (int j = 0; j < N; ++j) exchange_if(i == row, a[k][j], a[i][j]);
    }

    const PivotDivisor<T> divisor(a[k][k], {size_key(size)});
    SHOAL_UNROLL
    for (int i = k + 1; i < N; ++i) {
      a[i][k] = divisor.divide(a[i][k]);
      SHOAL_UNROLL
      for (int j = k + 1; j < N; ++j) subtract_product(a[i][j], a[i][k], a[k][j]);
    }
  }
}

}  // namespace shoal::detail::cuda
