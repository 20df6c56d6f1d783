#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scorecard/contest.hpp"

namespace shoal::scorecard {

/// The table for `copy`, which has no peer but the plain copy of bytes.
class CopyTable {
 public:
  CopyTable(std::ostream& out, double bytes_per_second);

  void add_row(const CellResult& result);
  void finish();

 private:
  std::ostream& out_;
  double bytes_per_second_;
  std::vector<std::string> columns_;
  std::vector<double> percentages_;
};

}  // namespace shoal::scorecard
