#pragma once

#include "harness/contender.hpp"

namespace shoal::bench::scorecard {

/// The portable contender, and shoal::serial::solve for the smallest systems, a thread for each.
Contender portable_and_in_kernel(Backend backend);

}  // namespace shoal::bench::scorecard
