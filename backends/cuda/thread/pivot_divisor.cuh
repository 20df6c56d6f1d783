#pragma once

#include <shoal/backends/cuda/thread/reciprocal.cuh>
#include <shoal/backends/cuda/thread/size_key.cuh>

namespace shoal::detail::cuda {

/// Divides by a pivot of any size, without a branch. A zero pivot counts as a tiny number, so the
/// zeros below it stay zeros.
template <class T>
class PivotDivisor {
  using Real = RealOf<T>;

 public:
  SHOAL_DEVICE PivotDivisor(T pivot, SizeKey<Real> size) : scale_(size.normaliser()) {
    if constexpr (is_complex<T>) {
      scaled_ = pivot * scale_;
      inverse_ =
          conjugate(scaled_) *
          reciprocal_in_range(fma(scaled_.re, scaled_.re, fma(scaled_.im, scaled_.im, negligible)));
    } else {
      scaled_ = fma(pivot, scale_, negligible);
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
  /// Changes no scaled pivot but zero.
  static constexpr Real negligible = sizeof(Real) == 4 ? 0x1p-100 : 0x1p-500;

  Real scale_;
  T scaled_;
  T inverse_;
};

}  // namespace shoal::detail::cuda
