#include "scorecard/copy_table.hpp"

#include <utility>

#include "scorecard/figures.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr int column_width = 15;

}  // namespace

CopyTable::CopyTable(std::ostream& out, Rates rates) : out_(out), rates_(std::move(rates)) {
  for (const Layout from : layouts) {
    for (const Layout to : layouts) columns_.push_back(to_string(from, to));
  }
  out_ << "\ncopy, as a percentage of the copy bandwidth\n";
  print_cell_heading(out_);
  for (const std::string& column : columns_) out_ << std::setw(column_width) << column;
  out_ << '\n' << std::flush;
}

void CopyTable::add_row(const CellResult& result) {
  print_cell(out_, result.cell);
  for (const std::string& column : columns_) {
    std::string entry = "-";
    if (const std::optional<Timing> timing = fastest(result.ours, "", column)) {
      percentages_.push_back(100 * floor_of(result, rates_) / timing->ns_per_matrix);
      entry = figure(percentages_.back()) + '%';
    }
    out_ << std::setw(column_width) << entry;
  }
  out_ << '\n';
  print_failures(out_, result);
  out_ << std::flush;
}

void CopyTable::finish() {
  if (!percentages_.empty()) out_ << "  Worst: " << figure(std::ranges::min(percentages_)) << "%\n";
}

}  // namespace shoal::bench::scorecard
