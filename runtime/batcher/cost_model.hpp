#pragma once

#include <algorithm>

#include <shoal/core/portability.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal::detail {

/// The time of a launch, from packing its inputs to unpacking its results.
struct CostModel {
  Seconds launch;
  Seconds per_matrix;

  [[nodiscard]] Seconds of(Index matrices) const {
    return launch + per_matrix * static_cast<double>(matrices);
  }

  /// Moves each term towards the measurement, by its share of the prediction. So short batches
  /// teach the cost of a launch, and long ones that of a matrix.
  void learn(Index matrices, Seconds measured) {
    constexpr double rate = 0.25;
    // One launch that loaded a kernel or lost its processor must not undo what is known.
    constexpr double most_surprise = 4;
    constexpr Seconds least{1e-12};
    launch =
        std::clamp(measured, least, std::max(launch, least));  // It is part of every measurement.
    const Seconds predicted = of(matrices);
    const double step =
        rate * (std::clamp(measured / predicted, 1 / most_surprise, most_surprise) - 1);
    const double share_of_launch = launch / predicted;
    launch = std::max(least, launch * (1 + step * share_of_launch));
    per_matrix = std::max(least, per_matrix * (1 + step * (1 - share_of_launch)));
  }
};

}  // namespace shoal::detail
