// What `shoal workloads` times.
#pragma once

#include <string>
#include <vector>

#include "scorecard/workloads/race.hpp"

namespace shoal::bench::scorecard {

struct Section {
  std::string name;  ///< For `--section` and the CSV file.
  std::string title;
  Rules rules;
  std::vector<Cell> cells;
  /// Prints only the cell of each batch count in which Shoal compares worst with the peer.
  bool worst_of_each_batch = false;
};

/// Those that are named, or all if none is. Throws on a name that the backend lacks.
std::vector<Section> workload_sections(Backend backend, const std::vector<std::string>& names = {});

}  // namespace shoal::bench::scorecard
