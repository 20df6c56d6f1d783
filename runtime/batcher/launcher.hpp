// Runs a batch: packs its inputs, makes the call, and hands out the results.
#pragma once

#include <span>
#include <vector>

#include <shoal/runtime/batcher/queue.hpp>
#include <shoal/runtime/device.hpp>

namespace shoal::detail {

class Launcher {
 public:
  explicit Launcher(Device& device);

  /// Sets each part's outcome. An error goes to the requests that cause it, and to no others.
  void run(Batch& batch);

 private:
  /// Returns the number of matrices.
  Index launch(const Queue& queue, std::span<Portion* const> parts);
  Index launch_alone(const Queue& queue, Portion* part);
  void reserve(std::size_t bytes);

  Device& device_;
  std::size_t capacity_ = 0;
  /// Inputs and then results. On the host the two are the same memory.
  Memory pinned_;
  Memory on_device_;
  std::vector<Portion*> claimed_;
};

}  // namespace shoal::detail
