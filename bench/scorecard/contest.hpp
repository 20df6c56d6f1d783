// Times everyone in one cell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/device.hpp"

namespace shoal::bench::scorecard {

/// A variant whose results passed their check.
struct Timing {
  std::string contender;
  std::string impl;
  std::string layout;
  double ns_per_matrix;
};

struct CellResult {
  Cell cell;
  std::size_t traffic;  ///< In bytes per matrix.
  std::vector<Timing> peers;
  std::vector<Timing> ours;  ///< Shoal's and its portable path's.
  std::vector<std::string> failures;
  bool ours_passed = true;
};

CellResult run_contest(Device& device, const Field& field, const Cell& cell);

/// The fastest timing, of all or of those that match.
std::optional<Timing> fastest(const std::vector<Timing>& timings, const std::string& contender = "",
                              std::string_view layout = "");

}  // namespace shoal::bench::scorecard
