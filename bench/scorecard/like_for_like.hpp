#pragma once

#include <ostream>
#include <vector>

#include "scorecard/contest.hpp"

namespace shoal::bench::scorecard {

/// Sets the portable path beside KokkosBatched in each layout, and Shoal's call inside a kernel
/// beside KokkosBatched's on the `batch` layout. Prints only the cells that were timed so.
void print_like_for_like(std::ostream& out, const Field& field,
                         const std::vector<CellResult>& results);

}  // namespace shoal::bench::scorecard
