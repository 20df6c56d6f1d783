// What the results of a finished job are worth.
#pragma once

#include <optional>
#include <string>

#include "command/job.hpp"

namespace shoal::command {

/// The worst residual among the matrices that are not flagged, and how much of the batch it covers.
std::string describe_residual(const Job& job);

/// The host memory that describe_residual takes, in bytes.
double residual_scratch_bytes(const Job& job);

/// How many matrices are flagged, and the first of them. Nothing if none is.
std::optional<std::string> describe_flagged(const Job& job);

}  // namespace shoal::command
