// What the caller of a Streamer chooses, and what it is told.
#pragma once

#include <cstddef>
#include <functional>

#include <shoal/core/portability.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal {

struct StreamOptions {
  /// The most device memory for operands.
  std::size_t device_bytes = std::size_t{1} << 30;
  /// How many leading dimensions of every operand are the batch.
  int batch_rank = 1;
  /// For each of the two copies on the host. 0 means a quarter of the processors, up to four.
  int copy_threads = 0;
  /// Without it the stages take turns, so that the report gives the time of each alone.
  bool overlap = true;
  /// Called on the caller's thread after each chunk, with numbers of matrices. It may throw to
  /// stop.
  std::function<void(Index done, Index total)> progress{};
};

struct StreamReport {
  Index chunks = 0;
  Seconds elapsed{};

  // The time that each stage spent working
  Seconds pack{};
  Seconds upload{};
  Seconds compute{};
  Seconds download{};
  Seconds unpack{};
};

}  // namespace shoal
