#pragma once

#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/core/complex.hpp>

namespace shoal::detail::cuda {

/// The N neighbouring lanes that work on one matrix. The whole warp must call each function.
template <int N>
struct Lanes {
  /// This thread's row of the matrix.
  static __device__ int rank() { return static_cast<int>(threadIdx.x % N); }
  /// The matrix, among the block's.
  static __device__ int member() { return static_cast<int>(threadIdx.x / N); }

  template <class T>
  static __device__ T broadcast(T value, int source) {
    if constexpr (is_complex<T>) {
      return {broadcast(value.re, source), broadcast(value.im, source)};
    } else {
      return __shfl_sync(whole_warp, value, source, N);
    }
  }

  static __device__ bool any(bool condition) {
    const unsigned own_lanes = whole_warp >> (warp_size - N) << (threadIdx.x % warp_size / N * N);
    return (__ballot_sync(whole_warp, condition) & own_lanes) != 0;
  }

 private:
  static constexpr unsigned whole_warp = 0xffffffff;
};

}  // namespace shoal::detail::cuda
