#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace shoal::bench::scorecard {

/// Refreshes its inputs, does the work once, and returns the seconds that the work alone took.
using TimedRun = std::function<double()>;

/// How many seconds a run may take before the timing is cut short.
struct Patience {
  /// If the warm-up and the first run both take longer, the quicker of those two is the figure.
  double two_runs = std::numeric_limits<double>::infinity();
  /// If the warm-up takes longer, it is the figure.
  double one_run = std::numeric_limits<double>::infinity();
};

/// The median of five runs after a warm-up, in seconds, taken by Google Benchmark.
double median_seconds(const std::string& name, const TimedRun& run, const Patience& patience = {});

/// The median of five of each run, which must be warmed up. They take turns, so that a change in
/// the machine's speed meets them all alike.
std::vector<double> median_seconds_in_turn(const std::vector<TimedRun>& runs);

}  // namespace shoal::bench::scorecard
