#pragma once

#include <ostream>
#include <vector>

#include "harness/device.hpp"
#include "scorecard/csv_file.hpp"

namespace shoal::bench::scorecard {

/// Times the field in each cell and reports as it goes. Returns whether all of Shoal's results
/// passed their checks, and commits the CSV file only then. A peer's failure is only reported.
bool run_card(Device& device, const Field& field, const std::vector<Cell>& cells, CsvFile& csv,
              std::ostream& out);

}  // namespace shoal::bench::scorecard
