// Shoal as a contender, through its public calls.
#pragma once

#include <shoal/core/kernel.hpp>

#include "harness/contender.hpp"

namespace shoal::bench {

Contender shoal_contender(Backend backend);

/// The same calls, with the portable kernel forced.
Contender portable_contender(Backend backend);

}  // namespace shoal::bench
