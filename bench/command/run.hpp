#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/flags.hpp"

namespace shoal::command {

struct RunOptions {
  std::string operation;
  std::vector<std::string> inputs;
  std::string directory;
  std::string backend = "auto";
  Flags flags;
  std::optional<std::string> subscripts;
};

/// `shoal run`. Returns the exit status, or throws with nothing written.
int run(const RunOptions& options);

}  // namespace shoal::command
