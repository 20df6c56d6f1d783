#pragma once

#include <shoal/backends/cuda/thread/size_key.cuh>

namespace shoal::detail::cuda {

/// 1/x to about an ulp, without the branches that IEEE division takes for the ends of the range.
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

/// Divides by a pivot of any size, without a branch. A zero pivot counts as some other number, as
/// only zeros lie below it.
template <class T>
class PivotDivisor {
  using Real = RealOf<T>;

 public:
  SHOAL_DEVICE PivotDivisor(T pivot, SizeKey<Real> size)
      : scale_(size.normaliser()), scaled_(pivot == T(0) ? T(1) : pivot * scale_) {
    if constexpr (is_complex<T>) {
      inverse_ = conjugate(scaled_) * reciprocal_in_range(squared_modulus(scaled_));
    } else {
      inverse_ = reciprocal_in_range(scaled_);
    }
  }

  SHOAL_DEVICE T divide(T dividend) const {
    const T scaled = dividend * scale_;
    const T quotient = scaled * inverse_;
    if constexpr (is_complex<T>) {
      return quotient;
    } else {
      // Exact wherever it can be, so that a multiple of the pivot's row cancels.
      return fma(fma(-quotient, scaled_, scaled), inverse_, quotient);
    }
  }

 private:
  Real scale_;
  T scaled_;
  T inverse_;
};

}  // namespace shoal::detail::cuda
