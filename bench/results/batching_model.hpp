// Why one batched call beats a loop of calls.
#pragma once

#include <algorithm>

namespace shoal::bench {

/// All in seconds.
struct BatchingModel {
  /// From the times of a call that has next to no work, of one on a single matrix, and of the one
  /// with the best throughput.
  static BatchingModel fit(double empty_call, double single_call, double large_call,
                           double large_batch) {
    const double launch = std::min({empty_call, single_call, large_call});
    return {launch, single_call - launch, (large_call - launch) / large_batch};
  }

  /// No batch is quicker than one matrix, which leaves most of the device idle.
  [[nodiscard]] double kernel(double batch) const {
    return std::max(lone_kernel, batch * per_matrix);
  }
  [[nodiscard]] double loop(double batch) const { return batch * (launch + lone_kernel); }
  [[nodiscard]] double batched(double batch) const { return launch + kernel(batch); }

  double launch;
  double lone_kernel;
  double per_matrix;
};

}  // namespace shoal::bench
