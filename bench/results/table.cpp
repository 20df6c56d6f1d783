#include "results/table.hpp"

#include "results/crossover.hpp"
#include "results/rates.hpp"
#include "results/speed_up.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

using Row = std::vector<std::string>;

/// Pads by letters, since the units have some of two bytes.
void print_columns(std::ostream& out, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c + 1 < row.size(); ++c) {
      widths[c] = std::max(widths[c], count_letters(row[c]));
    }
  }
  for (const Row& row : rows) {
    for (std::size_t c = 0; c + 1 < row.size(); ++c) {
      out << row[c] << std::string(widths[c] + 2 - count_letters(row[c]), ' ');
    }
    out << row.back() << '\n';
  }
}

void describe_processor(const Processor& processor, std::vector<Row>& rows) {
  rows.push_back({processor.name, processor.hardware});
  for (const auto& [type, rate] : processor.flops_per_second) {
    rows.push_back({"  roofs", concat(figure(1e-9 * rate), " GFLOP/s in ", type, "; ",
                                      figure(1e-9 * bandwidth_roof(processor, INFINITY)),
                                      " GB/s from memory, and up to ",
                                      figure(1e-9 * bandwidth_roof(processor, 0)), " from cache")});
  }
  rows.push_back({"  energy", processor.energy_source});
  for (const auto& [name, version] : processor.peers) rows.push_back({"  " + name, version});
  if (!processor.missing_peers.empty()) {
    rows.push_back({"  missing", join(processor.missing_peers, "; ")});
  }
}

std::string name_of(const Measurement& measured) {
  return concat(measured.device, " ", measured.impl);
}

std::string gain_over(const Measurement* baseline, const Measurement& measured,
                      const Rounds& times) {
  if (baseline == &measured) return "baseline";
  return baseline == nullptr ? "-" : describe(speed_up(baseline->seconds, times));
}

Row times_row(const std::string& name, const Rounds& times, const std::string& gain) {
  const std::vector<double> seconds = flattened(times);
  const auto [median, p95, p99, deviation] = statistics_of(seconds);
  return {name,
          with_prefix(median, "s"),
          with_prefix(p95, "s"),
          with_prefix(p99, "s"),
          with_prefix(deviation, "s"),
          std::to_string(seconds.size()),
          gain};
}

Row rates_row(const Measurement& measured, const Processor& processor) {
  const double median = median_of(measured.seconds);
  const std::optional<double> share = share_of_roofline(measured, processor);
  const std::optional<double> joules = joules_per_matrix(measured, median);
  return {name_of(measured),
          figure(gigaflops(measured, median)),
          figure(gigabytes_per_second(measured, median)),
          share ? figure(100 * *share) + "%" : "-",
          joules ? with_prefix(*joules, "J") : "unavailable",
          concat(std::setprecision(2), measured.test_ratio),
          measured.variant.empty() ? "-" : measured.variant};
}

void print_case(std::ostream& out, const Run& run, const Measurement& first) {
  const Case& what = first.what;
  out << '\n'
      << describe(what) << ", from " << what.input << '\n'
      << "A matrix takes " << with_commas(std::llround(first.flops)) << " flops and "
      << with_commas(std::llround(first.bytes)) << " bytes: " << figure(intensity(first))
      << " flop/byte.\n\n";

  const Measurement* const baseline = run.find(what, cpu_name, shoal_name);
  std::vector<Row> times{
      {"", "median", "p95", "p99", "deviation", "calls", "speed-up (95% interval)"}};
  std::vector<Row> rates{{"", "GFLOP/s", "GB/s", "of roof", "energy/matrix", "residual", "kernel"}};
  for (const Measurement& measured : run.measurements) {
    if (measured.what != what) continue;
    if (!measured.was_timed()) {
      times.push_back({name_of(measured), "FAILED: " + measured.failure});
      continue;
    }
    times.push_back(times_row(name_of(measured), measured.seconds,
                              gain_over(baseline, measured, measured.seconds)));
    if (const Rounds& longer = measured.seconds_with_transfers; !longer.empty()) {
      times.push_back(times_row("  with transfers", longer, gain_over(baseline, measured, longer)));
    }
    rates.push_back(rates_row(measured, *run.processor(measured.device)));
  }
  print_columns(out, times);
  if (rates.size() > 1) print_columns(out << '\n', rates);
  if (const auto crossover = find_crossover(run, what)) out << '\n' << describe(*crossover) << '\n';
  if (!what.is_square() || what.shared_matrix) {
    out << "\nPeers that are not timed on such shapes are left out.\n";
  }
}

}  // namespace

void print_comparison(std::ostream& out, const Run& run) {
  std::vector<Row> machine;
  for (const Processor& processor : run.processors) describe_processor(processor, machine);
  if (run.processor(gpu_name) == nullptr) {
    machine.push_back({std::string(gpu_name), "none in this build, so nothing is transferred"});
  }
  print_columns(out, machine);

  const Case* printed = nullptr;
  for (const Measurement& measured : run.measurements) {
    if (measured.what.study != study::peers || (printed && *printed == measured.what)) continue;
    print_case(out, run, measured);
    printed = &measured.what;
  }
  out << "\nTimes are for a whole call, until its results are there. Everyone had the same input.\n"
         "`residual` is the worst of up to 256 results, over n·ε; LAPACK accepts up to 30.\n";
}

}  // namespace shoal::bench
