// How ranks divide a job.
#pragma once

#include <optional>
#include <span>

#include "command/job.hpp"
#include "command/ranks.hpp"

namespace shoal::command {

/// The longest batch dimension, counted as in a Layout, that no result sums over. There is none for
/// a lone matrix, nor for einsum, whose order of products follows from the extents.
std::optional<int> dimension_to_share(const Job& job);

/// Narrows the files to this rank's share, and returns the job for that.
Job take_share(const Job& whole, int dimension, const Ranks& ranks, std::span<npy::Reader> files);

}  // namespace shoal::command
