// The tables and the CSV rows of `shoal workloads`.
#pragma once

#include <ostream>
#include <vector>

#include "scorecard/csv_file.hpp"
#include "scorecard/workloads/sections.hpp"

namespace shoal::bench::scorecard {

inline constexpr const char* workloads_csv_header =
    "section,op,type,batch,rows,n,columns,impl,median_us,p95_us,p99_us,deviation_us";

void print_section(std::ostream& out, const Section& section,
                   const std::vector<RaceResult>& results);

void append_rows(CsvFile& csv, const Section& section, const RaceResult& result);

}  // namespace shoal::bench::scorecard
