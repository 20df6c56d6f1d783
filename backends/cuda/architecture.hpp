// What the kernels use of each generation of GPU.
#pragma once

#include <algorithm>

namespace shoal::detail::cuda {

inline constexpr int warp_size = 32;

struct Architecture {
  /// Rows of one FP64 tensor-core product, or zero where plain multiply-adds are as fast.
  int tensor_rows;
  /// Copies from global to shared memory that bypass the registers.
  bool async_copies;
  /// One instruction finds a warp's largest integer.
  bool warp_reductions;
  /// A kernel can start while the one before it on its stream runs, and then wait for it.
  bool early_starts;
  /// The most that one multiprocessor holds at once.
  int resident_threads;
  int resident_blocks;
};

constexpr Architecture architecture_of(int compute_capability) {
  if (compute_capability == 90) return {16, true, true, true, 2048, 32};
  if (compute_capability == 80) return {8, true, true, false, 2048, 32};
  if (compute_capability > 80) return {0, true, true, compute_capability > 90, 1536, 16};
  return {0, false, false, false, 1024, 16};
}

/// The one that device code is being compiled for. No launch shape depends on it, so one binary
/// can hold several.
#ifdef __CUDA_ARCH__
inline constexpr Architecture architecture = architecture_of(__CUDA_ARCH__ / 10);
#else
inline constexpr Architecture architecture = architecture_of(0);
#endif

/// The oldest in the binary, whose code even the newest device may come to run.
#ifdef __CUDA_ARCH_LIST__
inline constexpr Architecture oldest_architecture =
    architecture_of(std::min({__CUDA_ARCH_LIST__}) / 10);
#else
inline constexpr Architecture oldest_architecture = architecture_of(0);
#endif

/// The compiler warns of a kernel that asks for more resident blocks than can be.
template <class Shape>
inline constexpr int possible_resident_blocks =
    std::min({Shape::resident_blocks, architecture.resident_blocks,
              architecture.resident_threads / Shape::threads});

}  // namespace shoal::detail::cuda
