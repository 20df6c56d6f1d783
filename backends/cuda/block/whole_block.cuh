#pragma once

#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// A team of all the block's threads, with the functions of Lanes.
template <int Threads>
struct WholeBlock {
  static constexpr int size = Threads;

  static SHOAL_DEVICE int rank() { return static_cast<int>(threadIdx.x); }
  static SHOAL_DEVICE int number() { return 0; }
  static SHOAL_DEVICE void sync() { __syncthreads(); }
  static SHOAL_DEVICE bool anyone(bool condition) { return __syncthreads_or(condition) != 0; }

  /// Synchronises too.
  static SHOAL_DEVICE int largest(int value) {
    __shared__ int of_warp[Threads / warp_size];
    value = Warp::largest(value);
    if (Warp::rank() == 0) of_warp[Warp::number()] = value;
    sync();
    SHOAL_UNROLL
    for (const int other : of_warp) value = larger(value, other);
    sync();
    return value;
  }
};

/// Numbers a block's threads from a warp that differs between blocks. Work for the first few then
/// spreads over a multiprocessor's schedulers.
template <int Threads>
SHOAL_DEVICE int rotated_rank() {
  // Neighbours on a multiprocessor are a multiple of the multiprocessors apart, hence the hash.
  const unsigned rotation = blockIdx.x * 0x9e3779b9U >> 24;
  return static_cast<int>((threadIdx.x + rotation * warp_size) % Threads);
}

}  // namespace shoal::detail::cuda
