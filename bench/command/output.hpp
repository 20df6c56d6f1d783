// Writes all of a command's results, or none of them.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "command/job.hpp"

namespace shoal::command {

/// Throws Failure if it is already plain that the results cannot go there. It creates nothing.
void check_destination(const std::filesystem::path& directory, const Operation& operation);

/// Creates the directory if need be, and returns the files written. After a Failure, everything is
/// as it was.
std::vector<std::filesystem::path> write_results(const std::filesystem::path& directory,
                                                 const Job& job);

/// The same two for one file of text, which this flag names.
void check_destination(const std::filesystem::path& file, std::string_view flag);
void write_file(const std::filesystem::path& file, std::string_view text);

}  // namespace shoal::command
