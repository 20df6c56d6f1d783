// The complex type of the kernels.
#pragma once

#include <shoal/core/real.hpp>

namespace shoal::detail {

/// Stands in for std::complex and Kokkos::complex in memory, aligned only as its parts are. With
/// SIMD vectors for parts, it holds a real and an imaginary plane. Division is in divisor.hpp.
template <class Real>
struct __attribute__((may_alias)) Complex {
  Real re;
  Real im;

  Complex() = default;
  SHOAL_INLINE constexpr Complex(Real real) : re(real), im(0) {}
  SHOAL_INLINE constexpr Complex(Real real, Real imaginary) : re(real), im(imaginary) {}

  friend SHOAL_INLINE Complex operator-(Complex a) { return {-a.re, -a.im}; }
  friend SHOAL_INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend SHOAL_INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend SHOAL_INLINE Complex operator*(Complex a, Real b) { return {a.re * b, a.im * b}; }
  friend SHOAL_INLINE Complex operator*(Real a, Complex b) { return b * a; }
  friend SHOAL_INLINE Complex operator*(Complex a, Complex b) {
    Complex product = a.re * b;
    subtract_product(product.re, a.im, b.im);
    add_product(product.im, a.im, b.re);
    return product;
  }
  friend SHOAL_INLINE bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }

  SHOAL_INLINE Complex& operator+=(Complex other) { return *this = *this + other; }
  SHOAL_INLINE Complex& operator-=(Complex other) { return *this = *this - other; }
  SHOAL_INLINE Complex& operator*=(Real factor) { return *this = *this * factor; }
};

template <class Part>
struct ValueTraits<Complex<Part>> {
  using Real = Part;
  using Number = NumberOf<Part>;
  static constexpr bool is_complex = true;
};

template <class Condition, class Real>
SHOAL_INLINE Complex<Real> select(Condition condition, Complex<Real> a, Complex<Real> b) {
  return {select(condition, a.re, b.re), select(condition, a.im, b.im)};
}

/// The larger part's magnitude: within √2 of the modulus, and free of overflow.
template <class Real>
SHOAL_INLINE Real magnitude(Complex<Real> z) {
  const Real re = magnitude(z.re);
  const Real im = magnitude(z.im);
  return select(re < im, im, re);
}

template <class Real>
SHOAL_INLINE Real real_part(Complex<Real> z) {
  return z.re;
}

template <class Real>
SHOAL_INLINE Complex<Real> conjugate(Complex<Real> z) {
  return {z.re, -z.im};
}

// Term by term, so that each becomes one fused multiply-add.
template <class Real>
SHOAL_INLINE void add_product(Complex<Real>& sum, Complex<Real> a, Complex<Real> b) {
  add_product(sum.re, a.re, b.re);
  subtract_product(sum.re, a.im, b.im);
  add_product(sum.im, a.re, b.im);
  add_product(sum.im, a.im, b.re);
}

template <class Real>
SHOAL_INLINE void subtract_product(Complex<Real>& sum, Complex<Real> a, Complex<Real> b) {
  subtract_product(sum.re, a.re, b.re);
  add_product(sum.re, a.im, b.im);
  subtract_product(sum.im, a.re, b.im);
  subtract_product(sum.im, a.im, b.re);
}

template <class Real>
SHOAL_INLINE void subtract_squared_modulus(Real& sum, Complex<Real> z) {
  subtract_product(sum, z.re, z.re);
  subtract_product(sum, z.im, z.im);
}

template <class Real>
SHOAL_INLINE Real nan_unless_finite(Complex<Real> z) {
  return nan_unless_finite(z.re) + nan_unless_finite(z.im);
}

/// What fills the results of a flagged matrix.
template <class Value>
SHOAL_INLINE Value not_a_number() {
  const RealOf<Value> nan(Limits<NumberOf<Value>>::nan);
  if constexpr (is_complex<Value>) {
    return {nan, nan};
  } else {
    return nan;
  }
}

}  // namespace shoal::detail
