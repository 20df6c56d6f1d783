// Runs whose times are known.
#pragma once

#include <cmath>
#include <random>

#include "results/run.hpp"

namespace shoal::bench {

/// Log-normal about this median, by so much within a round, and so much between rounds.
inline Rounds noisy(double median, std::mt19937_64& random, double within = 0.05,
                    double between = 0.02) {
  std::normal_distribution<double> normal;
  Rounds rounds(7);
  for (std::vector<double>& round : rounds) {
    const double drift = between * normal(random);
    for (int call = 0; call < 15; ++call) {
      round.push_back(median * std::exp(drift + within * normal(random)));
    }
  }
  return rounds;
}

inline Measurement made_up(std::string_view device, std::int64_t batch, const Rounds& seconds) {
  return {
      .what = {batch, 8, 8, 1, false, std::string(study::batches), "solve", "f64", "row", "seed 0"},
      .device = std::string(device),
      .impl = std::string(shoal_name),
      .fast_path = true,
      .flops = 400,
      .bytes = 800,
      .seconds = seconds};
}

inline Processor made_up_cpu() {
  return {std::string(cpu_name), "A CPU", {{1e3, 4e10}, {1e6, 8e10}, {1e9, 2e10}}, {{"f64", 1e11}}};
}

inline bool is_near(double value, double expected) {
  return std::abs(value - expected) <= 1e-9 * std::abs(expected);
}

}  // namespace shoal::bench
