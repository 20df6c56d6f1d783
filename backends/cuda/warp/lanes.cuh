#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

inline constexpr unsigned whole_warp = 0xffffffff;

/// Modulo a block's size, this numbers its threads from a warp that differs between blocks. Work
/// for the first few then spreads over a multiprocessor's schedulers.
SHOAL_DEVICE unsigned rotated_thread() {
  // Neighbours on a multiprocessor are far apart in the grid, at regular steps, hence the hash.
  const unsigned rotation = blockIdx.x * 0x9e3779b9U >> 24;
  return threadIdx.x + rotation * warp_size;
}

/// A team of N neighbouring lanes. All the `Active` lanes of the warp must call each function that
/// communicates, whichever team they belong to.
template <int N, unsigned Active = whole_warp>
struct Lanes {
  static constexpr int size = N;

  static SHOAL_DEVICE int rank() { return static_cast<int>(threadIdx.x % N); }
  /// This team, among the block's.
  static SHOAL_DEVICE int number() { return static_cast<int>(threadIdx.x / N); }

  static SHOAL_DEVICE void sync() { __syncwarp(Active); }

  /// Whether any thread that must sync with this one sees the condition, in whichever team.
  static SHOAL_DEVICE bool anyone(bool condition) { return __any_sync(Active, condition); }

  /// The first lane that sees the condition, counting from 1, or 0.
  static SHOAL_DEVICE int first_where(bool condition) requires(N == warp_size) {
    return __ffs(static_cast<int>(__ballot_sync(Active, condition)));
  }

  /// The value of the lane with this rank, modulo N.
  template <class T>
  static SHOAL_DEVICE T broadcast(T value, int source) {
    if constexpr (is_complex<T>) {
      return {broadcast(value.re, source), broadcast(value.im, source)};
    } else {
      return N == 1 ? value : __shfl_sync(Active, value, source, N);
    }
  }

  /// The value of the lane whose rank differs in these bits.
  template <class T>
  static SHOAL_DEVICE T exchange(T value, int bits) {
    if constexpr (is_complex<T>) {
      return {exchange(value.re, bits), exchange(value.im, bits)};
    } else {
      return __shfl_xor_sync(Active, value, bits);
    }
  }

  /// Every lane gets the same bits.
  template <class T>
  static SHOAL_DEVICE T sum(T value) {
    SHOAL_UNROLL
    for (int bits = N / 2; bits > 0; bits /= 2) value += exchange(value, bits);
    return value;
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

/// The first N lanes of a warp, while the others do something else.
template <int N>
using FirstLanes = Lanes<N, (1U << N) - 1>;

}  // namespace shoal::detail::cuda
