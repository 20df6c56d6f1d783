#pragma once

#include <shoal/core/divisor.hpp>
#include <shoal/core/scaling.hpp>

namespace shoal::detail {

/// fraction·2^exponent, which neither overflows nor underflows.
template <class T>
struct WideNumber {
  T fraction;
  int exponent;

  static SHOAL_INLINE WideNumber of(T x) {
    const int exponent = exponent_of(magnitude(x));
    return {times_power_of_two(x, -exponent), exponent};
  }

  // The fold that multiplies them.
  static SHOAL_INLINE WideNumber start() { return {T(1), 0}; }
  static SHOAL_INLINE WideNumber join(WideNumber a, WideNumber b) {
    WideNumber product = of(a.fraction * b.fraction);
    product.exponent += a.exponent + b.exponent;
    return product;
  }

  SHOAL_INLINE T value() const { return times_power_of_two(fraction, exponent); }

  SHOAL_INLINE T sign() const { return fraction == T(0) ? T(0) : fraction / T(modulus(fraction)); }

  SHOAL_INLINE RealOf<T> log_modulus() const {
    using Real = RealOf<T>;
    if (fraction == T(0)) return -Limits<Real>::infinity;
    // Directly where it can, which keeps the relative accuracy of a logarithm near zero.
    if (-64 < exponent && exponent < 64) return std::log(modulus(value()));
    constexpr auto log_of_two = static_cast<Real>(0.693147180559945309417);
    return std::log(modulus(fraction)) + static_cast<Real>(exponent) * log_of_two;
  }
};

}  // namespace shoal::detail
