// `shoal workloads`: times the calls that the scorecard's large square batches say nothing about.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scorecard/csv_file.hpp"
#include "scorecard/workloads/sections.hpp"

namespace shoal::bench::scorecard {

/// Prints the tables, and writes the CSV file if it has a name. Kokkos must be initialised.
///
/// Returns the exit status: 0, or 1 if a result of Shoal's failed its check. Throws, before timing
/// anything, if a section is unknown, the build lacks what is needed or the file cannot be written.
int run_workloads(const std::string& backend_name, const std::vector<std::string>& section_names,
                  const std::string& csv_path);

/// Returns whether all of Shoal's results passed their checks. `csv` may be null.
bool run_sections(Device& device, const Contender& shoal, const Peers& peers,
                  const std::vector<Section>& sections, CsvFile* csv, std::ostream& out);

}  // namespace shoal::bench::scorecard
