#pragma once

#include <cuda_runtime_api.h>

namespace shoal::scorecard {

/// The cheapest launch there is: one thread that does nothing, without Kokkos in between.
void launch_empty_kernel(cudaStream_t stream);

}  // namespace shoal::scorecard
