// 16-bit floating-point storage, the same on every host and device. Arithmetic is float's.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include <shoal/core/portability.hpp>

namespace shoal {
namespace detail {

template <class To, class From>
SHOAL_INLINE To same_bits_as(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline constexpr std::uint32_t float_sign = 0x80000000;
inline constexpr std::uint32_t float_infinity = 0x7f800000;

/// Drops the last bits of a fraction, rounding to nearest and ties to even. A carry passes into the
/// exponent, as it should.
SHOAL_INLINE std::uint32_t round_off(std::uint32_t bits, int dropped) {
  return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

}  // namespace detail

/// Apart from `detail`, whose functions a user's call on one of these types would otherwise find.
namespace half_detail {

using namespace detail;  // Lookup by argument ignores this, unlike a using-declaration.

/// IEEE binary16: 5 bits of exponent, and 10 of fraction.
struct Binary16 {
  static constexpr int fraction_bits = 10;
  static constexpr int missing_bits = 23 - fraction_bits;
  static constexpr std::uint32_t bias_difference = (127 - 15) << 23;
  static constexpr std::uint32_t infinity = 0x7c00;
  static constexpr std::uint32_t quiet_nan = 0x7e00;
  static constexpr std::uint32_t smallest_normal = 0x0400;
  /// The floats from this one up are as far apart as the subnormal numbers are, so adding it
  /// rounds to one of those, and leaves its bits at the end.
  static constexpr float subnormal_carrier = 0.5F;

  static SHOAL_INLINE float widen(std::uint16_t bits) {
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    const std::uint32_t size = bits & 0x7fffU;
    std::uint32_t wide = (size << missing_bits) + bias_difference;
    if (size >= infinity) wide |= float_infinity;
    const auto subnormal = same_bits_as<std::uint32_t>(static_cast<float>(size) * 0x1p-24F);
    return same_bits_as<float>((size < smallest_normal ? subnormal : wide) |
                               (std::uint32_t{bits} << 16 & float_sign));
#endif
  }

  static SHOAL_INLINE std::uint16_t narrow(float value) {
#ifdef __CUDA_ARCH__
    std::uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    const auto bits = same_bits_as<std::uint32_t>(value);
    const std::uint32_t size = bits & ~float_sign;
    const std::uint32_t subnormal =
        same_bits_as<std::uint32_t>(same_bits_as<float>(size) + subnormal_carrier) -
        same_bits_as<std::uint32_t>(subnormal_carrier);
    std::uint32_t narrowed = smaller(round_off(size - bias_difference, missing_bits), infinity);
    if (size < bias_difference + (smallest_normal << missing_bits)) narrowed = subnormal;
    if (size > float_infinity) narrowed = quiet_nan;
    return static_cast<std::uint16_t>(narrowed | (bits & float_sign) >> 16);
#endif
  }
};

/// The leading half of a float: 8 bits of exponent, and 7 of fraction.
struct BrainFloat {
  static constexpr int fraction_bits = 7;
  static constexpr int missing_bits = 23 - fraction_bits;
  static constexpr std::uint32_t infinity = 0x7f80;
  static constexpr std::uint32_t quiet_nan = 0x7fc0;

  static SHOAL_INLINE float widen(std::uint16_t bits) {
    return same_bits_as<float>(std::uint32_t{bits} << missing_bits);
  }

  static SHOAL_INLINE std::uint16_t narrow(float value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    std::uint16_t bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    const auto bits = same_bits_as<std::uint32_t>(value);
    const bool is_nan = (bits & ~float_sign) > float_infinity;
    return static_cast<std::uint16_t>(is_nan ? quiet_nan : round_off(bits, missing_bits));
#endif
  }
};

template <class Format>
struct __attribute__((may_alias)) Half;

template <class T>
inline constexpr bool is_half = false;
template <class Format>
inline constexpr bool is_half<Half<Format>> = true;

template <class T>
inline constexpr bool is_real_number = std::is_arithmetic_v<T> || is_half<T>;

template <class Format>
struct __attribute__((may_alias)) Half {
  std::uint16_t bits;

  Half() = default;
  /// The nearest to the value as a float, with ties to even.
  template <class Number, std::enable_if_t<is_real_number<Number>, int> = 0>
  SHOAL_INLINE explicit Half(Number value) : bits(Format::narrow(static_cast<float>(value))) {}

  template <class Number, std::enable_if_t<is_real_number<Number>, int> = 0>
  SHOAL_INLINE Half& operator=(Number value) {
    return *this = Half(value);
  }

  static SHOAL_INLINE constexpr Half from_bits(std::uint16_t encoding) {
    Half half{};
    half.bits = encoding;
    return half;
  }

  SHOAL_INLINE operator float() const { return Format::widen(bits); }
};

}  // namespace half_detail

namespace detail {

using half_detail::Half;
using half_detail::is_half;
using half_detail::is_real_number;

template <class T>
concept FullScalar = !is_half<T>;

/// The type in which entries of type T are worked on.
template <class T>
using Widened = std::conditional_t<is_half<T>, float, T>;
/// The entries that take the room of one such number.
template <class T>
inline constexpr int entries_per_widened = is_half<T> ? 2 : 1;

}  // namespace detail

using float16 = half_detail::Half<half_detail::Binary16>;
using bfloat16 = half_detail::Half<half_detail::BrainFloat>;

}  // namespace shoal

/// Without this, `lowest()` and `infinity()` would compile and give zero.
template <class Format>
class std::numeric_limits<shoal::detail::Half<Format>> : public std::numeric_limits<float> {
  using Half = shoal::detail::Half<Format>;
  static constexpr int unit_exponent = 1 << Format::fraction_bits;
  static constexpr int bias = Format::infinity / unit_exponent / 2;
  static constexpr double log10_of_2 = 0.30103;

 public:
  static constexpr bool is_iec559 = false;
  static constexpr int digits = Format::fraction_bits + 1;
  static constexpr int digits10 = static_cast<int>((digits - 1) * log10_of_2);
  static constexpr int max_digits10 = static_cast<int>(digits * log10_of_2) + 2;
  static constexpr int min_exponent = 2 - bias;
  static constexpr int max_exponent = bias + 1;
  static constexpr int min_exponent10 = static_cast<int>((min_exponent - 1) * log10_of_2);
  static constexpr int max_exponent10 = static_cast<int>(max_exponent * log10_of_2);

  static SHOAL_INLINE constexpr Half denorm_min() { return Half::from_bits(1); }
  static SHOAL_INLINE constexpr Half min() { return Half::from_bits(unit_exponent); }
  static SHOAL_INLINE constexpr Half max() { return Half::from_bits(Format::infinity - 1); }
  static SHOAL_INLINE constexpr Half lowest() { return Half::from_bits(0x8000 | max().bits); }
  static SHOAL_INLINE constexpr Half infinity() { return Half::from_bits(Format::infinity); }
  static SHOAL_INLINE constexpr Half quiet_NaN() { return Half::from_bits(Format::quiet_nan); }
  static SHOAL_INLINE constexpr Half signaling_NaN() {
    return Half::from_bits(Format::infinity + 1);
  }
  static SHOAL_INLINE constexpr Half round_error() {
    return Half::from_bits((bias - 1) * unit_exponent);
  }
  static SHOAL_INLINE constexpr Half epsilon() {
    return Half::from_bits((bias - Format::fraction_bits) * unit_exponent);
  }
};
