#pragma once

#include <vector>

#include <shoal/core/kernel.hpp>

#include "harness/cell.hpp"
#include "scorecard/scorecard.hpp"

namespace shoal::bench::scorecard {

/// The cells that the options ask for, by operation, then type, then size. Sizes that are asked for
/// need not be the grid's. Throws std::invalid_argument for a name or size that cannot be timed.
std::vector<Cell> select_cells(Backend backend, const Options& options);

/// Batch × n², which is the same at every size. qr, eigh and svd get a fraction of it.
Index entries_per_batch(Backend backend);

/// Whether the cell counts towards its operation's mean speed-up.
bool is_in_main_grid(const Cell& cell);

}  // namespace shoal::bench::scorecard
