#pragma once

#include <cstddef>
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
  std::optional<std::size_t> device_bytes;
  bool without_mpi = false;
  /// As typed, to be compared among ranks.
  std::string command_line;
};

/// `shoal run`. Returns the exit status, or throws with nothing written.
int run(const RunOptions& options);

}  // namespace shoal::command
