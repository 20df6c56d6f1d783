#pragma once

#include <string>

#include "statistics.hpp"

namespace shoal::bench {

/// A ratio of medians, with its confidence interval.
struct SpeedUp {
  double ratio;
  double low;
  double high;
  /// False if either side has too few rounds to show how the machine drifts.
  bool has_enough_rounds;

  [[nodiscard]] bool is_gain() const { return has_enough_rounds && low > 1; }
  [[nodiscard]] bool is_loss() const { return has_enough_rounds && high < 1; }
};

bool has_enough_rounds(const Rounds& baseline, const Rounds& rival);

/// How many times as fast as `baseline` the `rival` is. The interval is a percentile bootstrap that
/// draws rounds, and then times from those. The same times always give the same interval.
SpeedUp speed_up(const Rounds& baseline, const Rounds& rival, double confidence_percent = 95);

/// As in "2.10× (1.95 to 2.31)", and "within noise" after it where that is so.
std::string describe(const SpeedUp& speed_up);

}  // namespace shoal::bench
