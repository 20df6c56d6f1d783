#include "command/traffic/figures.hpp"

#include <iomanip>
#include <iostream>

#include <nlohmann/json.hpp>

#include "command/text.hpp"

namespace shoal::command {

void print_json(const TrafficOptions& options, const TrafficFigures& figures) {
  nlohmann::ordered_json loads = nlohmann::ordered_json::object();
  for (const LoadFigures& load : figures.loads) {
    loads[load.name] = {{"capacity_per_s", load.capacity},
                        {"offered_per_s", load.offered_rate},
                        {"requests", load.seen.requests},
                        {"lost", load.seen.lost},
                        {"p50_us", load.latency_us(50)},
                        {"p95_us", load.latency_us(95)},
                        {"p99_us", load.latency_us(99)},
                        {"max_us", load.latency_us(100)},
                        {"p99_from_due_us", load.p99_from_due_us()},
                        {"mean_batch", load.mean_batch()},
                        {"max_batch", load.largest_batch},
                        {"peak_queue", load.peak_queue},
                        {"idle_share", load.idle_share()}};
  }
  const nlohmann::ordered_json all{
      {"operation", options.operation},
      {"type", options.scalar},
      {"size", options.order},
      {"hardware", figures.hardware},
      {"lost", figures.lost},
      {"target_us", options.target_us},
      {"p99_us", figures.worst_p99_us()},
      {"p99_from_due_us", figures.worst_p99_us(&LoadResult::latency_from_due)},
      {"throughput_gain", figures.gain()},
      {"batched_per_s", figures.batched_rate},
      {"capped_per_s", figures.capped_rate},
      {"direct_per_s", figures.direct_rate},
      {"loads", loads}};
  std::cout << all.dump(2) << '\n';
}

void print_table(const TrafficOptions& options, const TrafficFigures& figures) {
  const auto rounded = [](double value, int digits = 0) {
    return concat(std::fixed, std::setprecision(digits), value);
  };
  print_row("Requests",
            concat(options.operation, " of order ", options.order, " in ", options.scalar));
  print_row("Hardware", figures.hardware);
  print_row("Batched", rounded(figures.batched_rate) + " a second");
  print_row("One a launch", rounded(figures.capped_rate) + " a second");
  print_row("Direct calls", rounded(figures.direct_rate) + " a second, with no queue or transfer");
  print_row("Gain", rounded(figures.gain(), 1) + "x");
  print_row("Worst p99", concat(rounded(figures.worst_p99_us()), " us, ",
                                figures.worst_p99_us() <= options.target_us ? "within" : "OVER",
                                " the target of ", rounded(options.target_us), " us"));
  print_row("Lost", concat(figures.lost));

  const auto print_line = [](std::string_view load, const auto&... cells) {
    std::cout << std::left << std::setw(7) << load << std::right;
    ((std::cout << std::setw(11) << cells), ...);
    std::cout << '\n';
  };
  std::cout << '\n';
  print_line("Load", "a second", "p50, us", "p95, us", "p99, us", "from due", "mean batch",
             "peak queue", "idle");
  for (const LoadFigures& load : figures.loads) {
    print_line(load.name, rounded(load.offered_rate), rounded(load.latency_us(50)),
               rounded(load.latency_us(95)), rounded(load.latency_us(99)),
               rounded(load.p99_from_due_us()), rounded(load.mean_batch(), 1), load.peak_queue,
               rounded(100 * load.idle_share()) + "%");
  }
}

}  // namespace shoal::command
