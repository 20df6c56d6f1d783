// The scale of a row in Gauss-Jordan elimination, which divides it by its pivot only at the end.
#pragma once

#include <shoal/backends/cuda/thread/size_key.cuh>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::cuda {

/// Until then a row is the inverse's times its pivot, which could overflow where the inverse does
/// not. So a row with a large pivot is multiplied by this power of two, and any other by one.
template <class T, class Real = RealOf<T>>
SHOAL_DEVICE Real scale_for_row(T pivot) {
  const SizeKey<Real> size{size_key(pivot)};
  return size.key > size_key(Real(256)) ? size.normaliser() : Real(1);
}

/// Finishes a row, for a matrix that was scaled by 2^−exponent.
template <class T>
class RowOfInverse {
 public:
  SHOAL_DEVICE RowOfInverse(T pivot, int exponent)
      : pivot_(pivot * scale_for_row(pivot)),
        before_(power_of_two<RealOf<T>>(-larger(exponent, 0))),
        after_(power_of_two<RealOf<T>>(-smaller(exponent, 0))) {}

  /// Scaling down comes first and scaling up last, so that no step overflows.
  SHOAL_DEVICE T operator()(T entry) const { return pivot_.divide(entry * before_) * after_; }

 private:
  Divisor<T> pivot_;
  RealOf<T> before_;
  RealOf<T> after_;
};

}  // namespace shoal::detail::cuda
