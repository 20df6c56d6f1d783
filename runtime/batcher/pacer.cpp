#include <shoal/runtime/batcher/pacer.hpp>

#include <algorithm>

namespace shoal::detail {
namespace {

// A request waits for company, then for a round of the queues, and then for its own launch. With
// these shares of the target for each, a quarter is left for what the model cannot foresee.
constexpr double share_for_company = 0.25;
constexpr double share_for_a_round = 0.25;
constexpr double share_that_is_late = 0.75;

/// A batch is efficient once its matrices take this many times as long as launching them.
constexpr double efficient_ratio = 4;

// One long silence lifts the average gap above the cost of a launch, and a few quick arrivals bring
// it back.
constexpr double weight_of_new_gap = 0.25;
constexpr double longest_gap_in_launches = 8;

/// A caller that waits for each result can be quick, but never has two requests under way.
constexpr int arrivals_remembered = 4;

/// However cheap a launch is, it takes the lock and the queue out of the callers' caches.
constexpr Seconds least_price_of_launch = std::chrono::microseconds(25);

constexpr double patience_regained = 1.0 / 32;

}  // namespace

void Pacer::note_arrival(Seconds now, bool has_company) {
  memory_of_company_ = has_company ? arrivals_remembered : std::max(memory_of_company_ - 1, 0);
  const Seconds gap =
      std::clamp(now - last_arrival_, Seconds(0), longest_gap_in_launches * price_of_launch());
  gap_ += weight_of_new_gap * (gap - gap_);
  last_arrival_ = std::max(last_arrival_, now);
}

void Pacer::note_launch(Index matrices, Seconds duration, Seconds latency) {
  cost_.learn(matrices, duration);
  const bool was_late = latency > share_that_is_late * target_;
  patience_ = was_late ? patience_ / 2 : std::min(1.0, patience_ + patience_regained);
}

Index Pacer::batch_limit(Index busy_queues) const {
  const Seconds turn = share_for_a_round * target_ / static_cast<double>(busy_queues);
  // A target that cannot be met is no reason to fall behind too.
  return std::max(matrices_within(turn - cost_.launch), efficient_batch());
}

Seconds Pacer::launch_time(Index queued_matrices, Seconds oldest_arrival) const {
  // A request that joins the batch saves one launch, so it is worth that long a wait and no more.
  const bool company_is_likely = memory_of_company_ > 0 && gap_ < price_of_launch();
  if (!company_is_likely || queued_matrices >= efficient_batch()) return oldest_arrival;
  const Seconds longest_wait =
      std::min(patience_ * share_for_company * target_, target_ / 2 - cost_.of(queued_matrices));
  return std::min(oldest_arrival + longest_wait, last_arrival_ + price_of_launch());
}

Index Pacer::matrices_within(Seconds time) const {
  const double matrices = time / cost_.per_matrix;
  if (matrices >= static_cast<double>(max_batch_)) return max_batch_;
  return static_cast<Index>(std::max(matrices, 1.0));
}

Seconds Pacer::price_of_launch() const { return std::max(cost_.launch, least_price_of_launch); }

Index Pacer::efficient_batch() const {
  return matrices_within(std::max(efficient_ratio * cost_.launch, least_price_of_launch));
}

}  // namespace shoal::detail
