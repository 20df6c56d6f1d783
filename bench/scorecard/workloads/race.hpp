// Times Shoal and one rival of each kind on a cell. They take turns, so that drift hits all alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/device.hpp"
#include "statistics.hpp"

namespace shoal::bench::scorecard {

struct Rules {
  int warm_ups;
  int trials;
  /// The calls that a trial makes back to back. Only 1 suits an operation that works in place.
  int burst;
  /// The rivals.
  bool fastest_peer = false;
  bool empty_kernel = false;
  bool copy_of_vectors = false;
  std::optional<Op> sibling = {};  ///< Another of Shoal's operations, on the same matrices.
};

struct Finisher {
  std::string impl;
  bench::Statistics microseconds;  ///< Per call.
};

struct RaceResult {
  Cell cell;
  std::optional<Finisher> shoal = {};  ///< Nothing if its results, or its sibling's, were wrong.
  /// The sibling and the peer, if there are any, come first.
  std::vector<Finisher> rivals = {};
  std::vector<std::string> failures = {};
};

/// Every variant's results are checked before it is timed.
RaceResult run_race(Device& device, const Contender& shoal, const Peers& peers, const Cell& cell,
                    const Rules& rules);

}  // namespace shoal::bench::scorecard
