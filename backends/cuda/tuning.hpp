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
  /// Blocks that a multiprocessor must be able to hold, which caps the registers of a thread.
  int resident_blocks;
};

/// Every block stays within the 48 KiB of shared memory that all devices give without being asked.
constexpr BlockTuning block_tuning(int size_class, std::size_t scalar_bytes) {
  constexpr int registers_per_multiprocessor = 65536;
  constexpr int registers_besides_row = 48;  // With fewer, the kernels spill.
  const int row_registers = size_class * static_cast<int>(scalar_bytes) / 4;
  const int threads = row_registers > 64 ? 64 : 128;
  const int resident_threads =
      smaller(1024, registers_per_multiprocessor / (row_registers + registers_besides_row));
  return {threads, threads / size_class, resident_threads / threads};
}

/// About as many blocks as a large device runs at once.
inline constexpr Index blocks_that_fill_a_device = 1024;

/// How many times over a block may use a matrix that its systems share.
inline constexpr Index max_rounds_per_block = 16;

}  // namespace shoal::detail::cuda
