// Reciprocals to about an ulp, without the branches that the IEEE ones take at the ends of the
// range.
#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>

namespace shoal::detail::cuda {

/// For an x whose reciprocal is a normal number, as it is itself.
SHOAL_DEVICE float reciprocal_in_range(float x) {
  float estimate;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
  return estimate;
}

SHOAL_DEVICE double reciprocal_in_range(double x) {
  double estimate;  // Has 20 good bits, which one cubic step triples.
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
  const double error = fma(-x, estimate, 1.0);
  return fma(estimate, fma(error, error, error), estimate);
}

/// 1/√x for a positive, normal x.
SHOAL_DEVICE float reciprocal_root_in_range(float x) {
  float estimate;  // Is off by up to two ulps, which would add up over hundreds of rotations.
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
  return fmaf(0.5F * estimate, fmaf(-x * estimate, estimate, 1.0F), estimate);
}

SHOAL_DEVICE double reciprocal_root_in_range(double x) {
  double estimate;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
  const double error = fma(-x * estimate, estimate, 1.0);
  return fma(estimate * error, fma(error, 0.375, 0.5), estimate);
}

/// 1/√x for any positive, finite x. For any other, x times the result is NaN.
SHOAL_DEVICE float reciprocal_root(float x) { return rsqrtf(x); }

SHOAL_DEVICE double reciprocal_root(double x) {
  // The estimate takes a subnormal number for zero.
  const bool is_tiny = __double2hiint(x) < 0x00100000;
  const double scaled = x * (is_tiny ? 0x1p64 : 1.0);
  double estimate;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(scaled));
  const double error = fma(-scaled * estimate, estimate, 1.0);
  const double unscaled = estimate * (is_tiny ? 0x1p32 : 1.0);
  return fma(unscaled * error, fma(error, 0.375, 0.5), unscaled);
}

}  // namespace shoal::detail::cuda
