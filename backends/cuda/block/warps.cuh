#pragma once

#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// The same as `rotated_thread`, in each run of `Size`.
template <int Size>
SHOAL_DEVICE int rotated_rank() {
  return static_cast<int>(rotated_thread() % Size);
}

/// A team of several warps, with the functions of Lanes. All the `Teams` of a block must call each
/// function that communicates. Barriers for only some warps would let them go their own ways, but
/// compute-sanitizer's racecheck then reports races across the block's barrier.
template <int Size, int Teams>
struct Warps {
  static constexpr int size = Size;

  static SHOAL_DEVICE int rank() { return rotated_rank<Size>(); }
  static SHOAL_DEVICE int number() { return Teams == 1 ? 0 : static_cast<int>(threadIdx.x / Size); }

  static SHOAL_DEVICE void sync() { __syncthreads(); }

  /// In whichever team. Synchronises too.
  static SHOAL_DEVICE bool anyone(bool condition) { return __syncthreads_or(condition) != 0; }

  /// Shows every thread a value from each warp. The team must synchronise before the next call.
  template <class Integer>
  static SHOAL_DEVICE auto from_each_warp(Integer value) {
    __shared__ Packet<Integer, Size / warp_size> of_warps[Teams];
    if (Warp::rank() == 0) of_warps[number()].values[rank() / warp_size] = value;
    sync();
    return of_warps[number()];
  }

  template <class Integer>
  static SHOAL_DEVICE Integer largest(Integer value) {
    const auto of_warps = from_each_warp(Warp::largest(value));
    sync();
    SHOAL_UNROLL
    for (const Integer other : of_warps.values) value = larger(value, other);
    return value;
  }
};

}  // namespace shoal::detail::cuda
