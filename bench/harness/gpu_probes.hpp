// Kernels that measure a GPU itself.
#pragma once

#include <cuda_runtime_api.h>

namespace shoal::bench {

/// The cheapest launch there is: one thread that does nothing, without Kokkos in between.
void launch_empty_kernel(cudaStream_t stream);

/// Multiply-adds in registers on every multiprocessor, without tensor cores. Returns the flops.
double launch_multiply_adds(cudaStream_t stream, bool single_precision);

}  // namespace shoal::bench
