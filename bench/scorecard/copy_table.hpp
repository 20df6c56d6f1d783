#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scorecard/floor.hpp"

namespace shoal::bench::scorecard {

/// The table for `copy`, which has no peer but the plain copy of bytes.
class CopyTable {
 public:
  CopyTable(std::ostream& out, Rates rates);

  void add_row(const CellResult& result);
  void finish();

 private:
  std::ostream& out_;
  Rates rates_;
  std::vector<std::string> columns_;
  std::vector<double> percentages_;
};

}  // namespace shoal::bench::scorecard
