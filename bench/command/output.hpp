// Writes all of a job's results, or none of them.
#pragma once

#include <filesystem>
#include <vector>

#include "command/job.hpp"

namespace shoal::command {

/// Throws Failure if it is already plain that the results cannot go there. It creates nothing.
void check_destination(const std::filesystem::path& directory, const Operation& operation);

/// Creates the directory if need be, and returns the files written. After a Failure, everything is
/// as it was.
std::vector<std::filesystem::path> write_results(const std::filesystem::path& directory,
                                                 const Job& job);

}  // namespace shoal::command
