// Patterns of requests, which one thread sends and collects.
#pragma once

#include <memory>
#include <span>

#include "command/traffic/service.hpp"

namespace shoal::command {

/// Each request goes to one of them, at random.
using Clients = std::span<const std::unique_ptr<Client>>;

struct LoadResult {
  Index requests = 0;
  /// Those that gave an error, or other bits than a direct call.
  Index lost = 0;
  Seconds elapsed{};
  /// In seconds, from the call of `submit` until the results have been taken.
  Distribution latency;
  /// The same from when the request was due, which adds any time by which the sender fell behind.
  Distribution latency_from_due;

  [[nodiscard]] double rate() const {
    return static_cast<double>(requests - lost) / elapsed.count();
  }
};

/// Sends requests as fast as they are answered. It measures no latencies.
LoadResult saturate(Clients clients, Seconds duration);

/// Adds to `result`. Sends bursts of so many requests at once, with `rate` requests a second in the
/// mean. Single ones come at random times, and bursts at even ones.
void replay(Clients clients, double rate, Index burst, Seconds duration, LoadResult& result);

}  // namespace shoal::command
