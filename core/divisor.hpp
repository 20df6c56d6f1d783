// Division that neither overflows nor underflows unless the quotient does.
#pragma once

#include <type_traits>

#include <shoal/core/complex.hpp>

namespace shoal::detail {

template <RealValue Real>
SHOAL_INLINE Real reciprocal(Real x) {
  return Real(1) / x;
}

/// Scales by a power of two first, since the squares of the parts may be out of range.
template <class Real>
SHOAL_INLINE Complex<Real> reciprocal(Complex<Real> z) {
  using Number = NumberOf<Real>;
  constexpr bool single = std::is_same_v<Number, float>;
  constexpr auto usual_size = static_cast<Number>(single ? 0x1p40 : 0x1p400);
  constexpr auto step = static_cast<Number>(single ? 0x1p80 : 0x1p700);

  const Real size = magnitude(z);
  const Real scale = select(size > Real(usual_size), Real(1 / step),
                            select(size < Real(1 / usual_size), Real(step), Real(1)));
  const Complex<Real> scaled = z * scale;
  Real squared = scaled.re * scaled.re;
  add_product(squared, scaled.im, scaled.im);
  return conjugate(scaled) * reciprocal(squared) * scale;
}

/// A number prepared for dividing by, at the cost of two multiplications for each quotient.
template <class Value>
class Divisor {
 public:
  Divisor() = default;
  SHOAL_INLINE explicit Divisor(Value divisor)
      : scale_(scale_for(magnitude(divisor))), inverse_(reciprocal(divisor * scale_)) {}

  SHOAL_INLINE Value divide(Value dividend) const { return dividend * inverse_ * scale_; }

  SHOAL_INLINE Divisor conjugated() const {
    Divisor result = *this;
    result.inverse_ = conjugate(inverse_);
    return result;
  }

 private:
  using Real = RealOf<Value>;
  using Number = NumberOf<Value>;

  /// One, except at the ends of the range, where the plain inverse is not a normal number.
  static SHOAL_INLINE Real scale_for(Real size) {
    constexpr Number step = Limits<Number>::epsilon;
    constexpr Number tiny = 4 * Limits<Number>::smallest_normal;
    return select(size < Real(tiny), Real(1 / step),
                  select(size > Real(1 / tiny), Real(step), Real(1)));
  }

  Real scale_;
  Value inverse_;
};

template <class Real>
SHOAL_INLINE Complex<Real> operator/(Complex<Real> dividend, Complex<Real> divisor) {
  return Divisor<Complex<Real>>(divisor).divide(dividend);
}

}  // namespace shoal::detail
