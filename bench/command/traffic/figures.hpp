// What `shoal traffic` finds, and how it prints that.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "command/traffic/loads.hpp"
#include "command/traffic/traffic.hpp"

namespace shoal::command {

inline constexpr double microseconds = 1e6;

struct LoadFigures {
  const char* name;
  /// In requests a second, over all slices.
  double capacity = 0;
  double offered_rate = 0;
  LoadResult seen{};

  // From the batcher's statistics
  double launches = 0;
  double largest_batch = 0;
  Index peak_queue = 0;
  Seconds idle{};

  [[nodiscard]] double latency_us(double percent) const {
    return microseconds * seen.latency.percentile(percent);
  }
  [[nodiscard]] double p99_from_due_us() const {
    return microseconds * seen.latency_from_due.percentile(99);
  }
  [[nodiscard]] double mean_batch() const { return static_cast<double>(seen.requests) / launches; }
  [[nodiscard]] double idle_share() const { return std::min(1.0, idle / seen.elapsed); }
};

struct TrafficFigures {
  std::string hardware;
  Index lost = 0;
  /// Requests a second.
  double batched_rate = 0;
  double capped_rate = 0;
  double direct_rate = 0;
  std::vector<LoadFigures> loads;

  [[nodiscard]] double gain() const { return batched_rate / capped_rate; }
  [[nodiscard]] double worst_p99_us(
      Distribution LoadResult::*latency = &LoadResult::latency) const {
    double worst = 0;
    for (const LoadFigures& load : loads)
      worst = std::max(worst, (load.seen.*latency).percentile(99));
    return microseconds * worst;
  }
};

void print_json(const TrafficOptions& options, const TrafficFigures& figures);
void print_table(const TrafficOptions& options, const TrafficFigures& figures);

}  // namespace shoal::command
