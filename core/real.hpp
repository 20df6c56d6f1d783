// Arithmetic on real numbers, under the names that Complex and SIMD vectors also answer to.
// A kernel written with these serves all three.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>

#include <shoal/core/portability.hpp>

namespace shoal::detail {

/// `Real` is the type of a real part, and `Number` is float or double. They differ for SIMD
/// vectors.
template <class Value>
struct ValueTraits {
  using Real = Value;
  using Number = Value;
  static constexpr bool is_complex = false;
};

template <class Value>
using RealOf = typename ValueTraits<Value>::Real;
template <class Value>
using NumberOf = typename ValueTraits<Value>::Number;
template <class Value>
inline constexpr bool is_complex = ValueTraits<Value>::is_complex;

/// A real number, or a SIMD vector of them.
template <class Value>
concept RealValue = !is_complex<Value>;

/// Constants, not functions, so that device code can use them.
template <std::floating_point Number>
struct Limits {
  static constexpr Number nan = std::numeric_limits<Number>::quiet_NaN();
  static constexpr Number infinity = std::numeric_limits<Number>::infinity();
  static constexpr Number epsilon = std::numeric_limits<Number>::epsilon();
  static constexpr Number smallest_normal = std::numeric_limits<Number>::min();
  static constexpr int digits = std::numeric_limits<Number>::digits;
  /// 2 to this power, and its inverse, are normal numbers.
  static constexpr int max_exponent = std::numeric_limits<Number>::max_exponent - 2;
};

template <std::floating_point Number>
SHOAL_INLINE Number select(bool condition, Number if_true, Number if_false) {
  return condition ? if_true : if_false;
}

template <std::floating_point Number>
SHOAL_INLINE Number magnitude(Number x) {
  return std::fabs(x);
}

template <std::floating_point Number>
SHOAL_INLINE Number square_root(Number x) {
  return std::sqrt(x);
}

template <std::floating_point Number>
SHOAL_INLINE Number exponential(Number x) {
  return std::exp(x);
}

template <RealValue Real>
SHOAL_INLINE Real real_part(Real x) {
  return x;
}

template <RealValue Real>
SHOAL_INLINE Real conjugate(Real x) {
  return x;
}

/// On a CUDA device the fusing is spelled out. Were `sum` a product too, the compiler could fuse
/// either one, and two kernels that must agree to the bit would not.
template <RealValue Real>
SHOAL_INLINE void add_product(Real& sum, Real a, Real b) {
#ifdef __CUDA_ARCH__
  sum = std::fma(a, b, sum);
#else
  sum = sum + a * b;
#endif
}

template <RealValue Real>
SHOAL_INLINE void subtract_product(Real& sum, Real a, Real b) {
#ifdef __CUDA_ARCH__
  sum = std::fma(-a, b, sum);
#else
  sum = sum - a * b;
#endif
}

template <RealValue Real>
SHOAL_INLINE void subtract_squared_modulus(Real& sum, Real x) {
  subtract_product(sum, x, x);
}

/// Zero for a finite number and NaN for any other, so that a sum of these screens a whole matrix
/// without a branch.
template <RealValue Real>
SHOAL_INLINE Real nan_unless_finite(Real x) {
  return x * Real(0);
}

}  // namespace shoal::detail
