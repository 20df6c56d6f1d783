// What a Batcher has done.
#pragma once

#include <cstddef>
#include <vector>

#include <shoal/core/portability.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal {

/// Counts any number of samples in a fixed space, for values from 10⁻⁹ to 10¹⁰.
class Distribution {
 public:
  Distribution();

  void add(double value);

  [[nodiscard]] Index count() const { return count_; }
  /// These three are 0 without samples.
  [[nodiscard]] double mean() const { return count_ == 0 ? 0 : sum_ / static_cast<double>(count_); }
  [[nodiscard]] double largest() const { return largest_; }
  /// The least sample that `percent` of them do not exceed, rounded up by at most 1/32 of itself.
  [[nodiscard]] double percentile(double percent) const;

 private:
  std::vector<Index> buckets_;
  Index count_ = 0;
  double sum_ = 0;
  double largest_ = 0;
};

/// Since the Batcher started, or since its `reset_statistics`.
struct BatcherStatistics {
  Index completed = 0;  ///< Requests, as are the next three.
  Index failed = 0;
  Index cancelled = 0;
  Index refused = 0;
  Index matrices = 0;  ///< Of the completed requests.

  Distribution latency;     ///< In seconds, of each completed request.
  Distribution batch_size;  ///< In matrices, of each launch.

  Index queued_requests = 0;  ///< Unfinished at this moment.
  Index peak_queued_requests = 0;
  std::size_t queued_bytes = 0;
  std::size_t peak_queued_bytes = 0;
  Index blocked_callers = 0;  ///< Waiting for room at this moment.

  Seconds elapsed{};
  Seconds idle{};  ///< The part of `elapsed` with no launch under way.

  /// Matrices a second.
  [[nodiscard]] double throughput() const {
    return matrices == 0 ? 0 : static_cast<double>(matrices) / elapsed.count();
  }
};

}  // namespace shoal
