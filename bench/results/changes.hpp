// What differs between two runs.
#pragma once

#include <string>
#include <vector>

#include "results/run.hpp"

namespace shoal::bench {

struct Change {
  std::string subject;
  std::string verdict;
  bool is_regression;
};

struct Changes {
  std::vector<Change> changes = {};
  /// Reasons to doubt the comparison, such as other hardware.
  std::vector<std::string> warnings = {};
  /// Measurements that both runs have.
  std::int64_t common = 0;
  /// Those of Shoal's that have too few rounds to tell.
  std::int64_t undecided = 0;
};

/// A time has changed if its median and its best round both moved by more than the threshold, and
/// the confidence interval agrees. A peer's change is never a regression, nor is one with
/// transfers.
Changes find_changes(const Run& before, const Run& after, double threshold);

}  // namespace shoal::bench
