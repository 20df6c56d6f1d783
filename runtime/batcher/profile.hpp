// The costs that `shoal tune` measures, and their file. docs/batcher.md describes the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shoal/runtime/batcher/cost_model.hpp>

namespace shoal::detail {

struct Profile {
  struct Entry {
    std::string operation;
    std::string scalar;
    /// Of one matrix's inputs and results.
    Index bytes = 0;
    CostModel cost;
  };

  std::string hardware;
  std::vector<Entry> entries;
};

std::string format_profile(const Profile& profile);

/// Throws Error with the cause, to which the caller adds the file's name.
Profile parse_profile(std::string_view text);

}  // namespace shoal::detail
