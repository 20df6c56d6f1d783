#pragma once

#include <type_traits>

#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// The same as `rotated_thread`, in each run of `Size`.
template <int Size>
SHOAL_DEVICE int rotated_rank() {
  return static_cast<int>(rotated_thread() % Size);
}

/// A team of several warps, with the functions of Lanes and a barrier of its own. A block has
/// `Teams` runs of `Spacing` threads, and the team is the first `Size` of one.
template <int Size, int Spacing, int Teams>
struct Warps {
  static constexpr int size = Size;

  static SHOAL_DEVICE int rank() { return rotated_rank<Spacing>(); }
  static SHOAL_DEVICE int number() {
    return Teams == 1 ? 0 : static_cast<int>(threadIdx.x / Spacing);
  }

  static SHOAL_DEVICE void sync() {
    if (is_whole_block) return __syncthreads();
    at_own_barrier([](auto barrier) {
      asm volatile("bar.sync %0, %1;" ::"n"(barrier.value), "n"(Size) : "memory");
    });
  }

  /// Synchronises too.
  static SHOAL_DEVICE bool anyone(bool condition) {
    if (is_whole_block) return __syncthreads_or(condition) != 0;
    int seen = condition ? 1 : 0;
    at_own_barrier([&](auto barrier) {
      asm volatile(
          "{ .reg .pred p; setp.ne.s32 p, %0, 0; bar.red.or.pred p, %1, %2, p; selp.s32 %0, 1, 0, "
          "p; }"
          : "+r"(seen)
          : "n"(barrier.value), "n"(Size)
          : "memory");
    });
    return seen != 0;
  }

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

 private:
  static constexpr bool is_whole_block = Size == Spacing && Teams == 1;

  /// A barrier's number must be a constant, or a block would claim all sixteen.
  template <int Team = 0, class Wait>
  static SHOAL_DEVICE void at_own_barrier(const Wait& wait) {
    if constexpr (Team + 1 < Teams) {
      if (number() != Team) return at_own_barrier<Team + 1>(wait);
    }
    wait(std::integral_constant<int, 1 + Team + (Size < Spacing ? Teams : 0)>());
  }
};

}  // namespace shoal::detail::cuda
