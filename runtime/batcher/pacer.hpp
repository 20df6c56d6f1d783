// When one queue launches, and with how much. docs/batcher.md gives the reasons.
#pragma once

#include <shoal/runtime/batcher/cost_model.hpp>

namespace shoal::detail {

class Pacer {
 public:
  Pacer(const CostModel& cost, Seconds latency_target, Index max_batch)
      : cost_(cost), target_(latency_target), max_batch_(max_batch) {}

  /// `has_company` if another request of the queue is unfinished.
  void note_arrival(Seconds now, bool has_company);
  /// `latency` is that of the launch's oldest request.
  void note_launch(Index matrices, Seconds duration, Seconds latency);

  /// The most matrices in a launch, when this many queues are taking turns.
  [[nodiscard]] Index batch_limit(Index busy_queues) const;

  /// When to launch these matrices if no more arrive. It may have passed.
  [[nodiscard]] Seconds launch_time(Index queued_matrices, Seconds oldest_arrival) const;

  [[nodiscard]] const CostModel& cost() const { return cost_; }

 private:
  [[nodiscard]] Index matrices_within(Seconds time) const;
  [[nodiscard]] Seconds price_of_launch() const;
  [[nodiscard]] Index efficient_batch() const;

  CostModel cost_;
  Seconds target_;
  Index max_batch_;

  Seconds last_arrival_ = -Seconds::max();
  /// A moving average of the time between arrivals.
  Seconds gap_{};
  /// Arrivals to go before the latest sign of several callers is forgotten.
  int memory_of_company_ = 0;
  /// The share of the longest wait that recent latencies have earned.
  double patience_ = 1;
};

}  // namespace shoal::detail
