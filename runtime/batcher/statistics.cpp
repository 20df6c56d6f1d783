#include <shoal/runtime/batcher/statistics.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include <shoal/core/error.hpp>

namespace shoal {
namespace {

// A bucket is a double rounded up to five bits of fraction. Its bits then ascend with its value.
constexpr int dropped_bits = 52 - 5;
constexpr double least_value = 0x1p-30;
constexpr double greatest_value = 0x1p34;

constexpr std::uint64_t leading_bits(double value) {
  return ((std::bit_cast<std::uint64_t>(value) - 1) >> dropped_bits) + 1;
}

constexpr std::size_t bucket_of(double value) {
  const double within = value > least_value ? std::min(value, greatest_value) : least_value;
  return leading_bits(within) - leading_bits(least_value);
}

double top_of(std::size_t bucket) {
  return std::bit_cast<double>((bucket + leading_bits(least_value)) << dropped_bits);
}

}  // namespace

Distribution::Distribution() : buckets_(bucket_of(greatest_value) + 1) {}

void Distribution::add(double value) {
  ++buckets_[bucket_of(value)];
  ++count_;
  sum_ += value;
  largest_ = std::max(largest_, value);
}

double Distribution::percentile(double percent) const {
  if (!(percent >= 0 && percent <= 100)) {
    throw InvalidArgument("shoal::Distribution: a percentile must be from 0 to 100.");
  }
  const double wanted = std::max(1.0, std::ceil(percent * static_cast<double>(count_) / 100));
  Index seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (static_cast<double>(seen) >= wanted) return std::min(top_of(bucket), largest_);
  }
  return 0;
}

}  // namespace shoal
