#pragma once

#include <functional>
#include <limits>
#include <string>

namespace shoal::scorecard {

/// Refreshes its inputs, does the work once, and returns the seconds that the work alone took.
using TimedRun = std::function<double()>;

/// The median of five runs after a warm-up, in seconds, taken by Google Benchmark.
///
/// If the warm-up and the first run both take longer than `patience`, the quicker of those two is
/// returned instead.
double median_seconds(const std::string& name, const TimedRun& run,
                      double patience = std::numeric_limits<double>::infinity());

}  // namespace shoal::scorecard
