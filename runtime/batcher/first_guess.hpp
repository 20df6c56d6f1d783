// The cost that a new queue assumes, until its own launches have taught it better.
#pragma once

#include <shoal/runtime/batcher/scheduler.hpp>
#include <shoal/runtime/device.hpp>

namespace shoal::detail {

/// Reads the profile that the options name, if any, and reports one that it cannot use.
Scheduler::FirstGuess first_guesses(const BatcherOptions& options, const Device& device);

}  // namespace shoal::detail
