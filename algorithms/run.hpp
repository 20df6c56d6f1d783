#pragma once

#include <shoal/core/kernel.hpp>
#include <shoal/core/kokkos/launch.hpp>
#include <shoal/core/kokkos/misuse.hpp>
#include <shoal/core/kokkos/strided.hpp>

namespace shoal::detail {

/// Where a call leaves the user's translation unit. dispatch.hpp defines it, and each operation's
/// source file instantiates it for every enabled space and scalar.
template <class Space, class Problem>
Kernel run(const Launch<Space>& launch, const Problem& problem);

}  // namespace shoal::detail
