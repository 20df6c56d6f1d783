#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

inline constexpr unsigned whole_warp = 0xffffffff;

/// A team of N neighbouring lanes. The whole warp must call each function that communicates.
template <int N>
struct Lanes {
  static constexpr int size = N;

  static SHOAL_DEVICE int rank() { return static_cast<int>(threadIdx.x % N); }
  /// This team, among the block's.
  static SHOAL_DEVICE int number() { return static_cast<int>(threadIdx.x / N); }

  static SHOAL_DEVICE void sync() { __syncwarp(); }

  /// Whether any thread that must sync with this one sees the condition, in whichever team.
  static SHOAL_DEVICE bool anyone(bool condition) { return __any_sync(whole_warp, condition); }

  template <class Number>
  static SHOAL_DEVICE Number broadcast(Number value, int source) {
    return N == 1 ? value : __shfl_sync(whole_warp, value, source, N);
  }

  /// The value of the lane whose rank differs in these bits.
  template <class T>
  static SHOAL_DEVICE T exchange(T value, int bits) {
    if constexpr (is_complex<T>) {
      return {exchange(value.re, bits), exchange(value.im, bits)};
    } else {
      return __shfl_xor_sync(whole_warp, value, bits);
    }
  }

  template <class Integer>
  static SHOAL_DEVICE Integer largest(Integer value) {
    if constexpr (N == warp_size && sizeof(Integer) == 4 && architecture.warp_reductions) {
      asm volatile("redux.sync.max.s32 %0, %0, -1;" : "+r"(value));
    } else {
      SHOAL_UNROLL
      for (int bits = N / 2; bits > 0; bits /= 2) value = larger(value, exchange(value, bits));
    }
    return value;
  }
};

using Warp = Lanes<warp_size>;

}  // namespace shoal::detail::cuda
