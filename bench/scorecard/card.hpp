#pragma once

#include <ostream>
#include <vector>

#include "scorecard/csv_file.hpp"
#include "scorecard/device.hpp"

namespace shoal::scorecard {

/// Times the field in each cell and reports as it goes. Returns whether all of Shoal's results
/// passed their checks, and commits the CSV file only then. A peer's failure is only reported.
bool run_card(Device& device, const Field& field, const std::vector<Cell>& cells, CsvFile& csv,
              std::ostream& out);

}  // namespace shoal::scorecard
