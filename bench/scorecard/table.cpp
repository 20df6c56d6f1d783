#include "scorecard/table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <utility>

#include "harness/operation.hpp"
#include "scorecard/figures.hpp"
#include "scorecard/grid.hpp"
#include "scorecard/like_for_like.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr int wide = 9;
constexpr int peer_width = 17;

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace

Table::Table(std::ostream& out, const Field& field, const std::vector<Cell>& cells, Rates rates)
    : out_(out), field_(field), rates_(std::move(rates)) {
  for (const Contender& peer : field.peers.loaded) {
    const auto enters = [&](const Cell& cell) { return !peer.variants(cell).empty(); };
    if (std::ranges::any_of(cells, enters)) peers_.push_back(peer.name);
  }
  out_ << '\n' << operation(cells.front().op).name << '\n';
  print_cell_heading(out_);
  for (const char* heading :
       {"floor", "shoal", "share", "col", "batch", "portable", "peer", "speed-up"}) {
    out_ << std::setw(wide) << heading;
  }
  for (const std::string& peer : peers_) out_ << std::setw(peer_width) << peer;
  out_ << "  best peer\n" << std::flush;
}

void Table::add_row(const CellResult& result) {
  const auto shoal_in = [&](Layout layout) {
    return fastest(result.ours, field_.shoal.name, to_string(layout));
  };
  const std::optional<Timing> shoal = shoal_in(Layout::row);
  const std::optional<Timing> best = fastest(result.peers);
  const double floor = floor_of(result, rates_);
  const std::string share = shoal ? figure(100 * floor / shoal->ns_per_matrix) + '%' : "-";

  print_cell(out_, result.cell);
  for (const std::string& entry :
       {figure(floor), time_of(shoal), share, time_of(shoal_in(Layout::col)),
        time_of(shoal_in(Layout::batch)),
        time_of(fastest(result.ours, field_.portable.name, to_string(Layout::row))), time_of(best),
        ratio_of(best, shoal)}) {
    out_ << ' ' << std::setw(wide - 1) << entry;
  }
  for (const std::string& name : peers_) {
    const std::optional<Timing> peer = fastest(result.peers, name);
    out_ << ' ' << std::setw(peer_width - 1)
         << (peer ? time_of(peer) + " (" + ratio_of(peer, shoal) + ')' : "-");
  }
  out_ << "  " << (best ? best->impl : "-") << '\n';
  print_failures(out_, result);
  out_ << std::flush;

  results_.push_back(result);
  if (shoal && best) {
    speed_ups_.push_back(best->ns_per_matrix / shoal->ns_per_matrix);
    if (is_in_main_grid(result.cell)) main_speed_ups_.push_back(speed_ups_.back());
  }
}

void Table::finish() {
  print_summary();
  print_like_for_like(out_, field_, results_);
}

void Table::print_summary() {
  if (speed_ups_.empty()) return;
  out_ << "  Speed-up: worst " << figure(std::ranges::min(speed_ups_)) << 'x';
  if (!main_speed_ups_.empty()) {
    out_ << ", geometric mean " << figure(geometric_mean(main_speed_ups_)) << "x over "
         << main_speed_ups_.size() << " of the main grid's cells";
  }
  out_ << '\n';
}

}  // namespace shoal::bench::scorecard
