#include "scorecard/card.hpp"

#include <chrono>
#include <cmath>
#include <iomanip>
#include <map>

#include "scorecard/copy_table.hpp"
#include "scorecard/grid.hpp"
#include "scorecard/table.hpp"
#include "scorecard/timing.hpp"

namespace shoal::scorecard {
namespace {

/// Bytes read plus bytes written per second, when copying a whole batch of doubles.
double copy_bandwidth(Device& device) {
  const std::size_t bytes = entries_per_batch(device.backend()) * sizeof(double);
  void* const to = device.buffer(0, bytes);
  void* const from = device.buffer(1, bytes);
  device.fill_bytes(from, 1, bytes);
  const TimedCall copy = [&] { device.copy(to, from, bytes); };
  return 2 * static_cast<double>(bytes) / median_seconds("copy", [&] { return device.time(copy); });
}

void print_heading(std::ostream& out, const Device& device, const Peers& peers, double bandwidth) {
  const auto line = [&](std::string_view label, const std::string& text) {
    out << std::left << std::setw(15) << label << std::right << text << '\n';
  };
  line("Shoal", SHOAL_VERSION ", " + std::string(to_string(device.backend())) + " backend");
  line("Hardware", device.description());
  line("Copy", std::to_string(std::lround(bandwidth * 1e-9)) + " GB/s, read plus written");
  for (const Contender& peer : peers.loaded) line(peer.name, peer.description);
  for (const std::string& peer : peers.missing) line("Missing peer", peer);
  out << "\nTimes are nanoseconds per matrix. The floor is the time to move the operands once at\n"
         "the copy's rate. `shoal` is the row layout; `col` and `batch` are Shoal in the others.\n"
         "Each peer's best is shown with Shoal's speed-up over it.\n";
}

}  // namespace

bool run_card(Device& device, const Field& field, const std::vector<Cell>& cells, CsvFile& csv,
              std::ostream& out) {
  const auto start = std::chrono::steady_clock::now();
  const double bandwidth = copy_bandwidth(device);
  print_heading(out, device, field.peers, bandwidth);

  std::map<Op, std::vector<Cell>> cells_by_op;
  for (const Cell& cell : cells) cells_by_op[cell.op].push_back(cell);

  bool passed = true;
  const auto fill = [&](auto table, const std::vector<Cell>& rows) {
    for (const Cell& cell : rows) {
      const CellResult result = run_contest(device, field, cell);
      table.add_row(result);
      csv.append(result);
      passed = passed && result.ours_passed;
    }
    table.finish();
  };
  for (const auto& [op, its_cells] : cells_by_op) {
    if (op == Op::copy) {
      fill(CopyTable(out, bandwidth), its_cells);
    } else {
      fill(Table(out, field, its_cells, bandwidth), its_cells);
    }
  }

  if (!passed) {
    out << "\nShoal FAILED a check, so " << csv.path().string() << " was not written. What passed "
        << "is in " << csv.partial_path().string() << ".\n";
    return false;
  }
  csv.commit();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  out << "\nWrote " << csv.path().string() << " after " << std::lround(elapsed.count()) << " s.\n";
  return true;
}

}  // namespace shoal::scorecard
