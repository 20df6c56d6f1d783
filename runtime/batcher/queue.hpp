// The unfinished requests of one kind.
#pragma once

#include <memory>
#include <vector>

#include <shoal/runtime/batcher/fifo.hpp>
#include <shoal/runtime/batcher/pacer.hpp>
#include <shoal/runtime/batcher/request.hpp>

namespace shoal::detail {

/// Consecutive matrices of one request. It repeats what scheduling needs to know of that, so that
/// no thread holds the batcher's lock while it waits for another core's cache.
struct Portion {
  std::shared_ptr<Request> request;
  Index first = 0;
  Index count = 0;
  Seconds arrival{};
  /// What the request counts for against the bound. Only its last part has any.
  std::size_t bytes = 0;
  /// Of the whole request, once its last part has had its launch.
  Outcome outcome = Outcome::completed;

  [[nodiscard]] bool is_last() const { return bytes > 0; }
};

struct Queue {
  Kind kind;
  std::shared_ptr<const void> operation;
  Pacer pacer;
  /// Held only while it has requests, so that they go when their last handle does.
  PerOperand<std::shared_ptr<ResidentOperand>> residents{};

  Fifo<Portion> waiting{};
  Index waiting_matrices = 0;
  /// Of those, and of any in a launch.
  std::size_t bytes = 0;
  int blocked_callers = 0;
  /// The device time that it has had, on a scale that all queues share.
  Seconds served{};

  [[nodiscard]] bool is_in_use() const { return bytes > 0 || blocked_callers > 0; }
};

/// What one launch takes from a queue.
struct Batch {
  Queue* queue = nullptr;
  std::vector<Portion> parts;
  /// Those that ran, which leaves out the cancelled ones.
  Index matrices_run = 0;
  /// To be dropped without the lock, since freeing device memory waits for the device.
  PerOperand<std::shared_ptr<ResidentOperand>> released{};
};

}  // namespace shoal::detail
