// What `shoal workloads` times.
#pragma once

#include <string>
#include <vector>

#include "scorecard/workloads/race.hpp"

namespace shoal::scorecard {

struct Section {
  std::string name;  ///< For the CSV file.
  std::string title;
  Rules rules;
  std::vector<Cell> cells;
  /// Prints only the cell of each batch count in which Shoal compares worst with the peer.
  bool worst_of_each_batch = false;
};

std::vector<Section> workload_sections(Backend backend);

}  // namespace shoal::scorecard
