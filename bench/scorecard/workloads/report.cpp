#include "scorecard/workloads/report.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <map>
#include <sstream>

#include "harness/operation.hpp"

namespace shoal::bench::scorecard {
namespace {

constexpr int cell_width = 42;
constexpr int impl_width = 34;
constexpr int figure_width = 10;

bool has_second_factor(Op op) {
  return std::ranges::any_of(operation(op).parameters, [](const Parameter& parameter) {
    return parameter.item == Item::right_side || parameter.item == Item::product;
  });
}

std::string describe(const Cell& cell) {
  std::ostringstream text;
  text << operation(cell.op).name << ' ' << to_string(cell.type) << ", " << cell.count << " of ("
       << cell.rows << 'x' << cell.n << ')';
  if (has_second_factor(cell.op)) text << '(' << cell.n << 'x' << cell.columns << ')';
  return text.str();
}

std::array<double, 4> figures_of(const Finisher& finisher) {
  const auto [median, p95, p99, deviation] = finisher.microseconds;
  return {median, p95, p99, deviation};
}

void print_labels(std::ostream& out, const std::string& cell, const std::string& impl) {
  out << "  " << std::left << std::setw(cell_width) << cell << std::setw(impl_width) << impl
      << std::right;
}

void print_number(std::ostream& out, double value) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << value;
  out << ' ' << std::setw(figure_width - 1) << text.str();
}

void print_finisher(std::ostream& out, const std::string& cell, const Finisher& finisher) {
  print_labels(out, cell, finisher.impl);
  for (const double value : figures_of(finisher)) print_number(out, value);
}

void print_result(std::ostream& out, const RaceResult& result) {
  if (!result.shoal) return;
  print_finisher(out, describe(result.cell), *result.shoal);
  out << '\n';
  const double ours = result.shoal->microseconds.median;
  for (const Finisher& rival : result.rivals) {
    const double theirs = rival.microseconds.median;
    print_finisher(out, "", rival);
    for (const double value : {theirs / ours, ours / theirs, ours - theirs}) {
      print_number(out, value);
    }
    out << '\n';
  }
}

/// Shoal's time over its first rival's, or zero if either is missing.
double ratio_to_rival(const RaceResult& result) {
  if (!result.shoal || result.rivals.empty()) return 0;
  return result.shoal->microseconds.median / result.rivals.front().microseconds.median;
}

void print_worst_of_each_batch(std::ostream& out, const std::vector<RaceResult>& results) {
  std::map<Index, std::vector<RaceResult>> by_count;
  for (const RaceResult& result : results) by_count[result.cell.count].push_back(result);
  for (const auto& [count, of_count] : by_count) {
    print_result(out, *std::ranges::max_element(of_count, {}, ratio_to_rival));
  }
  const auto is_slower = [](const RaceResult& result) { return ratio_to_rival(result) > 1; };
  out << "  Shoal is slower in " << std::ranges::count_if(results, is_slower) << " of "
      << results.size() << " cells.\n";
}

}  // namespace

void print_section(std::ostream& out, const Section& section,
                   const std::vector<RaceResult>& results) {
  const Rules& rules = section.rules;
  out << '\n'
      << section.title << " (trials " << rules.trials << ", warm-ups " << rules.warm_ups
      << ", calls per trial " << rules.burst << ")\n";
  print_labels(out, "", "");
  for (const char* heading : {"median", "p95", "p99", "deviation", "speed-up", "ratio", "excess"}) {
    out << std::setw(figure_width) << heading;
  }
  out << '\n';

  if (section.worst_of_each_batch) {
    print_worst_of_each_batch(out, results);
  } else {
    for (const RaceResult& result : results) print_result(out, result);
  }
  for (const RaceResult& result : results) {
    for (const std::string& failure : result.failures) {
      out << "  FAILED " << describe(result.cell) << ": " << failure << '\n';
    }
  }
  out << std::flush;
}

void append_rows(CsvFile& csv, const Section& section, const RaceResult& result) {
  const Cell& cell = result.cell;
  const auto append_finisher = [&](const Finisher& finisher) {
    std::ostringstream row;
    row << section.name << ',' << operation(cell.op).name << ',' << to_string(cell.type) << ','
        << cell.count << ',' << cell.rows << ',' << cell.n << ',' << cell.columns << ','
        << finisher.impl;
    for (const double value : figures_of(finisher)) row << ',' << value;
    csv.append_row(row.str());
  };
  if (result.shoal) append_finisher(*result.shoal);
  for (const Finisher& rival : result.rivals) append_finisher(rival);
}

}  // namespace shoal::bench::scorecard
