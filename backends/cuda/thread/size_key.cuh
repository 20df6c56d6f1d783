// Sizes as integers, which compare in one instruction and reduce across a warp in another.
#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>
#include <shoal/core/scaling.hpp>

namespace shoal::detail::cuda {

/// The leading 32 bits of |x|. They order as sizes do, and NaN comes above infinity.
SHOAL_DEVICE int size_key(float x) { return __float_as_int(x) & INT32_MAX; }
SHOAL_DEVICE int size_key(double x) { return __double2hiint(x) & INT32_MAX; }

template <class Real>
SHOAL_DEVICE int size_key(Complex<Real> z) {
  return larger(size_key(z.re), size_key(z.im));
}

/// The key of `pivot_size(x)`.
template <class T>
SHOAL_DEVICE int pivot_key(T x) {
  return is_complex<T> ? size_key(pivot_size(x)) : size_key(x);
}

/// All the bits of |x|.
SHOAL_DEVICE int exact_size_key(float x) { return size_key(x); }
SHOAL_DEVICE long long exact_size_key(double x) { return __double_as_longlong(x) & INT64_MAX; }

/// What a key says about numbers of type Real.
template <class Real>
struct SizeKey {
  static constexpr bool is_single = sizeof(Real) == 4;
  static constexpr int exponent_bits = is_single ? 0x7f800000 : 0x7ff00000;
  static constexpr int exponent_unit = is_single ? 0x00800000 : 0x00100000;

  int key;

  SHOAL_DEVICE bool is_finite() const { return key < exponent_bits; }

  /// The power of two to remove from numbers up to this size.
  template <Arithmetic Kind = Arithmetic::sums>
  SHOAL_DEVICE int excess_exponent() const {
    // The key of a tiny subnormal double is zero, too.
    return exponent_to_remove<Kind>(SizeKey{larger(key, 1)}.value());
  }

  /// The e for which this size times 2^−e lies in [1/2, 1), or is less for a tiny subnormal double.
  SHOAL_DEVICE int exponent() const { return exponent_of(SizeKey{larger(key, 1)}.value()); }

  /// A power of two that takes this size near to one, or a subnormal one well into range.
  SHOAL_DEVICE Real normaliser() const {
    return SizeKey{larger(exponent_bits - exponent_unit - (key & exponent_bits), +exponent_unit)}
        .value();
  }

  /// The normaliser is two to this power.
  SHOAL_DEVICE int normalising_exponent() const {
    return size_key(normaliser()) / exponent_unit - (Limits<Real>::max_exponent + 1);
  }

  SHOAL_DEVICE Real value() const {
    if constexpr (is_single) {
      return __int_as_float(key);
    } else {
      return __hiloint2double(key, 0);
    }
  }
};

/// For an exponent that makes it a normal number.
template <class Real>
SHOAL_DEVICE Real power_of_two(int exponent) {
  return SizeKey<Real>{(Limits<Real>::max_exponent + 1 + exponent) * SizeKey<Real>::exponent_unit}
      .value();
}

/// Multiplies them by such a power of two.
template <class T, int N>
SHOAL_DEVICE void scale_entries(T (&entries)[N], int exponent) {
  SHOAL_UNROLL
  for (T& entry : entries) entry = entry * power_of_two<RealOf<T>>(exponent);
}

/// A power of two that may itself be out of range, as two factors.
template <class Real>
class AnyPowerOfTwo {
 public:
  SHOAL_DEVICE explicit AnyPowerOfTwo(int exponent)
      : half_(power_of_two<Real>(exponent / 2)),
        rest_(power_of_two<Real>(exponent - exponent / 2)) {}

  template <class T>
  SHOAL_DEVICE T times(T x) const {
    return x * half_ * rest_;
  }

 private:
  Real half_;
  Real rest_;
};

}  // namespace shoal::detail::cuda
