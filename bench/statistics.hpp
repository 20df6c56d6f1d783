#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace shoal::bench {

struct Statistics {
  double median;
  double p95;
  double p99;
  double deviation;
};

/// Percentiles are by nearest rank, so each is one of the values. There must be at least one.
inline Statistics statistics_of(std::vector<double> values) {
  std::ranges::sort(values);
  const auto percentile = [&](std::size_t percent) {
    return values.at((percent * values.size() + 99) / 100 - 1);
  };
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {percentile(50), percentile(95), percentile(99), std::sqrt(squares / count)};
}

}  // namespace shoal::bench
