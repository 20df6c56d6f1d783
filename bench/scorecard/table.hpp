#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scorecard/floor.hpp"

namespace shoal::bench::scorecard {

/// Prints one operation's results for people, a row as each cell finishes.
class Table {
 public:
  /// `cells` are all of one operation. Only peers that enter one of them get a column.
  Table(std::ostream& out, const Field& field, const std::vector<Cell>& cells, Rates rates);

  void add_row(const CellResult& result);
  void finish();

 private:
  void print_summary();

  std::ostream& out_;
  const Field& field_;
  Rates rates_;
  std::vector<std::string> peers_;
  std::vector<CellResult> results_;
  std::vector<double> main_speed_ups_;
  std::vector<double> speed_ups_;
};

}  // namespace shoal::bench::scorecard
