// Declares what nvcc has built in, so that clang-tidy can read the CUDA kernels as plain C++
// whichever CUDA versions its own release knows.
#pragma once

#include <cuda_runtime.h>

#define __launch_bounds__(...)

extern const uint3 threadIdx;
extern const uint3 blockIdx;

void __syncthreads();
void __syncwarp();
unsigned __ballot_sync(unsigned mask, bool condition);
template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width);
template <class Real>
Real rsqrt(Real x);
