// From --size and --batch to what is timed.
#pragma once

#include <string>
#include <vector>

#include "harness/cell.hpp"

namespace shoal::command {

/// The peers count in 32 bits.
inline constexpr Index largest_batch = INT32_MAX;

/// Each size with each batch count. Throws Failure for text that is neither.
std::vector<bench::Cell> parse_cells(bench::Op op, bench::Type type, std::vector<std::string> sizes,
                                     const std::vector<std::string>& batches);

/// Throws Failure, with `source` for where they came from, unless such matrices can be timed.
bench::Cell make_cell(bench::Op op, bench::Type type, Index rows, Index n, Index columns,
                      const std::string& source);

}  // namespace shoal::command
