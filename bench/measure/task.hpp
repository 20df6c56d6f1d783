#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/workload.hpp"
#include "measure/station.hpp"

namespace shoal::bench {

/// The operands that a whole run shares.
struct Material {
  Type type = Type::f64;
  Layout layout = Layout::row;
  SameInputs inputs = {};
  std::string input_name = {};
};

/// One cell to be timed at one station. Shoal always takes part.
struct Task {
  std::string_view study;
  const Station* station;
  Cell cell;
  /// How long each implementation is timed, over all rounds.
  double seconds;
  bool with_rivals = false;  ///< The portable kernel and the peers.
  bool with_loop = false;
  bool with_transfers = false;
  /// How long the power is measured for, if at all.
  double energy_seconds = 0;
};

struct Plan {
  Material material;
  int rounds = 7;
  std::vector<Task> tasks = {};
};

}  // namespace shoal::bench
