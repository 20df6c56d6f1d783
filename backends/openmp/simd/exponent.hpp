// Exponents and exact powers of two, lane by lane.
#pragma once

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

template <class Number>
inline constexpr int fraction_bits = Limits<Number>::digits - 1;
template <class Number>
inline constexpr int exponent_bias = Limits<Number>::max_exponent + 1;

/// 2^exponent, which must be a normal number.
template <class Number>
SHOAL_INLINE Simd<Number> power_of_two(Integers<Number> exponent) {
  return Simd<Number>::from_bits((exponent + exponent_bias<Number>).lanes << fraction_bits<Number>);
}

/// The nearest exponent for which a power of two and its inverse are normal numbers.
template <class Number>
SHOAL_INLINE Integers<Number> within_range(Integers<Number> exponent) {
  constexpr int limit = Limits<Number>::max_exponent;
  return larger(smaller(exponent, Integers<Number>(limit)), Integers<Number>(-limit));
}

/// As exponent_of, but it stops falling where the subnormal numbers begin.
template <class Number>
SHOAL_INLINE Integers<Number> stored_exponent(Simd<Number> size) {
  return (size.bits().lanes >> fraction_bits<Number>)-(exponent_bias<Number> - 1);
}

/// The e for which size·2^−e lies in [1/2, 1), or zero for a size of zero.
template <class Number>
SHOAL_INLINE Integers<Number> exponent_of(Simd<Number> size) {
  const auto subnormal = size < Limits<Number>::smallest_normal;
  const Simd<Number> lift = select(subnormal, Simd<Number>(1 / Limits<Number>::epsilon), 1);
  const Integers<Number> lifted_by = select(subnormal, Integers<Number>(fraction_bits<Number>), 0);
  return select(size == 0, 0, stored_exponent(size * lift) - lifted_by);
}

/// Multiplies by 2^exponent, which need not be a number itself.
template <class Number>
class PowerOfTwo {
 public:
  SHOAL_INLINE explicit PowerOfTwo(Integers<Number> exponent) {
    for (Simd<Number>& factor : factors_) {
      const Integers<Number> part = within_range<Number>(exponent);
      factor = power_of_two<Number>(part);
      exponent = exponent - part;
    }
  }

  template <class Value>
  [[nodiscard]] SHOAL_INLINE Value times(Value x) const {
    for (const Simd<Number>& factor : factors_) x = x * factor;
    return x;
  }

 private:
  Simd<Number> factors_[3];  ///< Enough to take the smallest number past the largest.
};

}  // namespace shoal::detail::openmp
