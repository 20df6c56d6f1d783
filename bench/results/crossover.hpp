#pragma once

#include <optional>
#include <string>

#include "results/run.hpp"
#include "results/speed_up.hpp"

namespace shoal::bench {

struct Standing {
  /// The GPU's at the largest batch.
  SpeedUp speed_up;
  /// The least batch count at which, and at all above which, the GPU is faster beyond the noise.
  std::optional<std::int64_t> wins_from = {};
};

struct Crossover {
  std::int64_t largest_batch;
  Standing on_device;
  Standing with_transfers;
};

/// Of Shoal on the GPU against Shoal on the CPU, among the batch counts timed for this operation
/// and shape. Nothing if none was timed on both.
std::optional<Crossover> find_crossover(const Run& run, Case what);

/// Two sentences.
std::string describe(const Crossover& crossover);

}  // namespace shoal::bench
