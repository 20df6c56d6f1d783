// What the caller of a Batcher chooses, and the errors that are its own.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>

#include <shoal/core/error.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal {

enum class WhenFull {
  /// `submit` waits for room.
  block,
  /// `submit` throws QueueFull.
  refuse,
};

struct BatcherOptions {
  /// From `submit` to a future that is ready.
  Seconds latency_target = std::chrono::milliseconds(1);
  /// For the inputs and results of all unfinished requests. One queue gets up to half of it.
  std::size_t max_queued_bytes = std::size_t{64} << 20;
  WhenFull when_full = WhenFull::block;
  /// The most matrices in a launch.
  Index max_batch = std::numeric_limits<Index>::max();
  /// A file from `shoal tune`. The default is the one that SHOAL_PROFILE names, if any.
  std::string profile{};
  /// Told why a profile is ignored. The default writes to standard error.
  std::function<void(const std::string&)> warn{};
};

/// What a shutdown does with the requests that are waiting.
enum class Pending { complete, cancel };

/// A Batcher had no room for the request, and was told to refuse.
class QueueFull : public Error {
 public:
  using Error::Error;
};

/// The request was cancelled, or came after a shutdown.
class Cancelled : public Error {
 public:
  using Error::Error;
};

}  // namespace shoal
