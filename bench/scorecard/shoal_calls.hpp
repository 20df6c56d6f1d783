// Shoal as a contender, through its public calls.
#pragma once

#include <shoal/core/kernel.hpp>

#include "scorecard/contender.hpp"

namespace shoal::scorecard {

Contender shoal_contender(Backend backend);

/// The same calls, with the portable kernel forced, and the calls inside a kernel.
Contender portable_contender(Backend backend);

/// shoal::serial::solve for the smallest systems, with one thread for each.
Variants in_kernel_variants(Backend backend, const Cell& cell);

}  // namespace shoal::scorecard
