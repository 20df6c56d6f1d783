#pragma once

#include <string>
#include <vector>

namespace shoal::command {

struct TuneOptions {
  std::string backend = "auto";
  /// None means all.
  std::vector<std::string> operations;
  std::string path = "shoal.profile";
};

/// `shoal tune`. If it throws, an earlier file is as it was.
void run_tune(const TuneOptions& options);

}  // namespace shoal::command
