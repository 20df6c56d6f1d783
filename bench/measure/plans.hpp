// What each command times.
#pragma once

#include <span>
#include <vector>

#include "measure/task.hpp"

namespace shoal::bench {

/// The ten that have peers.
std::vector<Operation> compared_operations();

/// For a cell whose count is yet to be chosen: enough to outgrow a CPU's caches, except where the
/// arithmetic takes far longer than the memory anyway.
Index default_batch(const Cell& cell);

/// Everyone on each cell, and where there are two stations, Shoal on ever smaller batches.
Plan plan_comparison(std::span<const Station> stations, const Material& material,
                     const std::vector<Cell>& cells, double seconds);

/// All that the report draws. `studied` is the operation that it looks at closely.
Plan plan_report(std::span<const Station> stations, const Material& material, Op studied,
                 bool quick);

}  // namespace shoal::bench
