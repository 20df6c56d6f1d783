#pragma once

#include <optional>
#include <string>

#include "results/run.hpp"

namespace shoal::bench {

struct Crossover {
  std::int64_t largest_batch;
  /// The least batch count at which, and at all above which, the GPU is faster beyond the noise.
  std::optional<std::int64_t> on_device;
  std::optional<std::int64_t> with_transfers;
};

/// Of Shoal on the GPU against Shoal on the CPU, among the batch counts timed for this operation
/// and shape. Nothing if none was timed on both.
std::optional<Crossover> find_crossover(const Run& run, Case what);

/// One sentence.
std::string describe(const Crossover& crossover);

}  // namespace shoal::bench
