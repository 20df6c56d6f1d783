// What follows from a measurement's times.
#pragma once

#include <optional>

#include "results/run.hpp"

namespace shoal::bench {

inline double gigaflops(const Measurement& measured, double seconds) {
  return 1e-9 * measured.flops * static_cast<double>(measured.what.batch) / seconds;
}

inline double gigabytes_per_second(const Measurement& measured, double seconds) {
  return 1e-9 * measured.bytes * static_cast<double>(measured.what.batch) / seconds;
}

/// In flops per byte.
inline double intensity(const Measurement& measured) { return measured.flops / measured.bytes; }

inline std::optional<double> joules_per_matrix(const Measurement& measured, double seconds) {
  if (!measured.watts) return std::nullopt;
  return *measured.watts * seconds / static_cast<double>(measured.what.batch);
}

/// The best rate among copies of about this size or larger, so that a batch which fits a cache is
/// held against that cache. A small copy is slow only for its start, which no roof should include.
inline double bandwidth_roof(const Processor& processor, double bytes) {
  double roof = 0;
  for (const Bandwidth& step : processor.bandwidths) {
    roof = step.bytes <= bytes ? step.bytes_per_second : std::max(roof, step.bytes_per_second);
  }
  return roof;
}

/// The least time that the roofs allow, over the median time. Nothing if they were not measured.
inline std::optional<double> share_of_roofline(const Measurement& measured,
                                               const Processor& processor) {
  const auto peak = processor.flops_per_second.find(measured.what.type);
  if (peak == processor.flops_per_second.end() || processor.bandwidths.empty()) return std::nullopt;
  const auto batch = static_cast<double>(measured.what.batch);
  const double bytes = measured.bytes * batch;
  const double least_seconds =
      std::max(bytes / bandwidth_roof(processor, bytes), measured.flops * batch / peak->second);
  return least_seconds / median_of(measured.seconds);
}

}  // namespace shoal::bench
