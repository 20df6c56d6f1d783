#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>
#include <shoal/core/info.hpp>

namespace shoal::detail::cuda {

/// Shared memory through which lanes publish a column. Reading it back a packet at a time takes
/// fewer instructions than shuffles would, and with two buffers one barrier a step is enough.
template <class T, int N>
struct alignas(16) PublishedColumns {
  T buffers[2][N];
  T padding[packet_size<T>];  // Keeps the matrices of a warp in different banks.
};

/// Subtracts this row's share of the outer product of column j from the entries to its right.
template <class T, int N>
__device__ __forceinline__ void update_row(T (&row)[N], int j, const T* column) {
  SHOAL_UNROLL
  for (int first = 0; first < N; first += packet_size<T>) {
    if (first + packet_size<T> <= j + 1) continue;
    const auto packet = *reinterpret_cast<const WidePacket<T>*>(column + first);
    SHOAL_UNROLL
    for (int k = 0; k < packet_size<T>; ++k) {
      if (first + k > j) subtract_product(row[first + k], row[j], conjugate(packet.values[k]));
    }
  }
}

/// Factors an n×n matrix in shared memory, each lane holding its row in registers meanwhile. The
/// rows must be zero above the diagonal, and end so, or all NaN after a failure. Returns `info`.
template <class T, int N>
__device__ int factor_cholesky(T* shared_row, int n, PublishedColumns<T, N>& published) {
  using Real = RealOf<T>;
  const int i = Lanes<N>::rank();
  if constexpr (is_complex<T>) shared_row[i].im = 0;
  T row[N];
  read_packets(row, shared_row);

  Real screen = 0;
  int info = 0;
  SHOAL_UNROLL
  for (int j = 0; j < N; ++j) screen += nan_unless_finite(row[j]);
  if (Lanes<N>::any(screen != 0)) info = info_not_finite;

  SHOAL_UNROLL
  for (int j = 0; j < N; ++j) {
    if (j >= n) break;
    const Real pivot = Lanes<N>::broadcast(real_part(row[j]), j);
    if (info == 0 && !(pivot > 0)) info = j + 1;
    row[j] = j <= i ? row[j] * rsqrt(pivot) : T(0);

    T* const column = published.buffers[j % 2];
    column[i] = row[j];
    __syncwarp();
    update_row(row, j, column);
  }

  write_packets(shared_row, row);
  if constexpr (is_complex<T>) shared_row[i].im = 0;
  if (info != 0) {
    for (int j = 0; j < n; ++j) shared_row[j] = not_a_number<T>();
  }
  return info;
}

}  // namespace shoal::detail::cuda
