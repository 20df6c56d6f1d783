#pragma once

#include <functional>
#include <span>

#include "measure/trial.hpp"

namespace shoal::bench {

struct Observer {
  ShouldStop should_stop = [] { return false; };
  std::function<void(Index done, Index total)> progress = [](Index /*done*/, Index /*total*/) {};
  /// Gets the run as it stands after each round but the last.
  std::function<void(const Run&)> checkpoint = [](const Run& /*run*/) {};
};

/// Adds the processors and the measurements to `run`. Each round goes through all tasks, so that a
/// slow spell of the machine meets few of any one's rounds. If it throws, `run` has the rounds that
/// were finished.
void carry_out(const Plan& plan, std::span<const Station> stations, Run& run,
               const Observer& observer = {});

}  // namespace shoal::bench
