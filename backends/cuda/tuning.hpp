#pragma once

#include <cstddef>

#include <shoal/core/portability.hpp>

namespace shoal::detail::cuda {

inline constexpr int warp_size = 32;

/// A matrix gets one thread for each row or column of its size class: 4, 8, 16 or 32.
inline constexpr int smallest_size_class = 4;
inline constexpr int largest_size_class = warp_size;

struct BlockTuning {
  int threads;
  int matrices;
};

/// Every block stays within the 48 KiB of shared memory that all devices give without being asked.
constexpr BlockTuning block_tuning(int size_class, std::size_t scalar_bytes) {
  const int threads = size_class * scalar_bytes > 256 ? 64 : 128;
  return {threads, threads / size_class};
}

/// About as many blocks as a large device runs at once.
inline constexpr Index blocks_that_fill_a_device = 1024;

/// How many times over a block may use a matrix that its systems share.
inline constexpr Index max_rounds_per_block = 16;

}  // namespace shoal::detail::cuda
