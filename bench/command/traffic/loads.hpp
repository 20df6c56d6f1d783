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
  /// In seconds, from when a request was due to when its results had been taken. So it counts the
  /// time by which the client fell behind.
  Distribution latency;

  [[nodiscard]] double rate() const {
    return static_cast<double>(requests - lost) / elapsed.count();
  }
};

/// Sends requests as fast as they are answered. It leaves `latency` empty.
LoadResult saturate(Clients clients, Seconds duration);

/// Sends bursts of so many requests at once, with `rate` requests a second in the mean. Single ones
/// come at random times, and bursts at even ones.
LoadResult replay(Clients clients, double rate, Index burst, Seconds duration);

}  // namespace shoal::command
