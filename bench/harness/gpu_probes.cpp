#include "harness/gpu_probes.hpp"

namespace shoal::bench {
namespace {

constexpr int blocks = 8192;
constexpr int threads = 256;
constexpr int chains = 8;
constexpr int steps = 1024;

__global__ void do_nothing() {}

/// The total is positive, but the compiler cannot know that, and so keeps the arithmetic.
template <class Real>
__global__ void multiply_add(Real factor, Real* never) {
  Real sums[chains];
  for (int chain = 0; chain < chains; ++chain) sums[chain] = Real(threadIdx.x + chain);
#pragma unroll 16
  for (int step = 0; step < steps; ++step) {
    for (Real& sum : sums) sum = sum * factor + factor;
  }
  Real total = 0;
  for (const Real sum : sums) total += sum;
  if (total < 0) *never = total;
}

}  // namespace

void launch_empty_kernel(cudaStream_t stream) { do_nothing<<<1, 1, 0, stream>>>(); }

double launch_multiply_adds(cudaStream_t stream, bool single_precision) {
  if (single_precision) {
    multiply_add<float><<<blocks, threads, 0, stream>>>(0.5F, nullptr);
  } else {
    multiply_add<double><<<blocks, threads, 0, stream>>>(0.5, nullptr);
  }
  return 2.0 * blocks * threads * chains * steps;
}

}  // namespace shoal::bench
