#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace shoal::bench {

/// Times in groups that were taken apart. A machine's speed drifts, so the times of one round are
/// more alike than those of two. No round is empty.
using Rounds = std::vector<std::vector<double>>;

inline std::vector<double> flattened(const Rounds& rounds) {
  std::vector<double> values;
  for (const std::vector<double>& round : rounds) {
    values.insert(values.end(), round.begin(), round.end());
  }
  return values;
}

/// By nearest rank, so it is one of the values. There must be at least one.
inline double percentile(std::vector<double> values, double percent) {
  const double rank = std::ceil(percent * static_cast<double>(values.size()) / 100);
  const auto place = values.begin() + std::max<std::ptrdiff_t>(std::lround(rank) - 1, 0);
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

inline double median_of(const Rounds& rounds) { return percentile(flattened(rounds), 50); }

struct Statistics {
  double median;
  double p95;
  double p99;
  double deviation;
};

inline Statistics statistics_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {percentile(values, 50), percentile(values, 95), percentile(values, 99),
          std::sqrt(squares / count)};
}

}  // namespace shoal::bench
