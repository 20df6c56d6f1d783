#include "scorecard/card.hpp"

#include <cmath>
#include <map>

#include "scorecard/copy_table.hpp"
#include "scorecard/heading.hpp"
#include "scorecard/table.hpp"
#include "stopwatch.hpp"

namespace shoal::bench::scorecard {
namespace {

void print_heading(std::ostream& out, const Device& device, const Peers& peers,
                   const Rates& rates) {
  print_participants(out, device, peers);
  print_fact(
      out, "Copy",
      std::to_string(std::lround(rates.bytes_per_second * 1e-9)) + " GB/s, read plus written");
  print_fact(out, "Large gemm", describe_arithmetic(rates));
  out << "\nTimes are nanoseconds per matrix. The floor is the time to move the operands once at\n"
         "the copy's rate, or to do the arithmetic at the large gemm's if that takes longer.\n"
         "`shoal` is the row layout, and `share` is the floor over that time. `col` and `batch`\n"
         "are Shoal in the other layouts. Each peer's best is shown with Shoal's speed-up over "
         "it.\n";
}

}  // namespace

bool run_card(Device& device, const Field& field, const std::vector<Cell>& cells, CsvFile& csv,
              std::ostream& out) {
  const Stopwatch clock;
  const Rates rates = measure_rates(device, field.peers, cells);
  print_heading(out, device, field.peers, rates);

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
      fill(CopyTable(out, rates), its_cells);
    } else {
      fill(Table(out, field, its_cells, rates), its_cells);
    }
  }

  csv.finish(passed, out);
  out << "The run took " << std::lround(clock.seconds()) << " s.\n";
  return passed;
}

}  // namespace shoal::bench::scorecard
