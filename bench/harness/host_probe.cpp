#include "harness/host_probe.hpp"

#include <shoal/backends/openmp/simd/native.hpp>

namespace shoal::bench {
namespace {

template <class Real>
double multiply_add_chains() {
  using shoal::detail::openmp::vector_bytes;
  using Vector [[gnu::vector_size(vector_bytes)]] = Real;
  constexpr int chains = 12;  // Enough to hide the latency, and few enough for 16 registers.
  constexpr int steps = 500'000;

  // Volatile, so that the compiler can neither work out the result nor drop it.
  volatile Real outside = 0.5;
  const Vector factor = Vector{} + outside;
  Vector sums[chains];
  for (Vector& sum : sums) sum = Vector{} + outside;
  for (int step = 0; step < steps; ++step) {
    SHOAL_UNROLL
    for (Vector& sum : sums) sum = sum * factor + factor;
  }
  constexpr int lanes = vector_bytes / sizeof(Real);
  for (const Vector sum : sums) {
    for (int lane = 0; lane < lanes; ++lane) outside = sum[lane];
  }
  return 2.0 * lanes * chains * steps;
}

}  // namespace

double multiply_on_one_core(bool single_precision) {
  return single_precision ? multiply_add_chains<float>() : multiply_add_chains<double>();
}

}  // namespace shoal::bench
