// Admits requests to the queues, and gives those their turns. It has no lock, thread or clock.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include <shoal/runtime/batcher/options.hpp>
#include <shoal/runtime/batcher/queue.hpp>
#include <shoal/runtime/batcher/statistics.hpp>

namespace shoal::detail {

/// The most that a launch carries, unless one matrix needs more.
inline constexpr std::size_t max_launch_bytes = std::size_t{4} << 20;

class Scheduler {
 public:
  using FirstGuess = std::function<CostModel(const Kind&)>;

  Scheduler(const BatcherOptions& options, FirstGuess first_guess, Seconds now);

  /// It stays valid while it is in use, and at least until the next call of this.
  Queue& queue_for(const Kind& kind, const void* operation);
  void forget_unused_queues();

  /// Bytes that blocked callers wait for, which count as taken.
  struct Reserved {
    std::size_t in_this_queue;
    std::size_t in_others;
  };
  [[nodiscard]] bool has_room(const Queue& queue, std::size_t bytes, Reserved reserved) const;
  void push(Queue& queue, Portion whole_request);
  void note_refusal() { ++statistics_.refused; }

  [[nodiscard]] bool is_empty() const { return waiting_queues_.empty(); }
  /// When a launch is due if nothing more arrives, which without requests is Seconds::max().
  [[nodiscard]] Seconds launch_time() const;
  [[nodiscard]] static Seconds launch_time(const Queue& queue);

  /// From the least served of the queues that are due by then. There must be one.
  void take(Seconds due_by, Seconds now, Batch& batch);
  void finish(Batch& batch, Seconds now);

  [[nodiscard]] BatcherStatistics statistics(Seconds now) const;
  void reset_statistics(Seconds now);

 private:
  void count(const Portion& last_part, Seconds now);

  Seconds latency_target_;
  std::size_t max_bytes_;
  Index max_batch_;
  FirstGuess first_guess_;

  std::unordered_multimap<std::size_t, Queue> queues_;
  std::size_t forget_at_;
  std::vector<Queue*> waiting_queues_;
  /// What a queue counts as having been served when it gets work, unless it has had more.
  Seconds service_level_{};
  Seconds most_served_{};

  bool is_launching_ = false;
  Seconds launch_start_{};
  BatcherStatistics statistics_;
  Seconds statistics_start_;
  Seconds busy_{};
};

}  // namespace shoal::detail
