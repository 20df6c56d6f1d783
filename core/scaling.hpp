// Sizes of scalars, and exact scaling by powers of two, for staying within the number range.
#pragma once

#include <cmath>
#include <type_traits>

#include <shoal/core/complex.hpp>

namespace shoal::detail {

/// x·2^exponent
template <class T>
SHOAL_INLINE T times_power_of_two(T x, int exponent) {
  if (exponent == 0) return x;
  if constexpr (is_complex<T>) {
    return {std::ldexp(x.re, exponent), std::ldexp(x.im, exponent)};
  } else {
    return std::ldexp(x, exponent);
  }
}

/// The e for which size·2^−e lies in [1/2, 1), or zero for a size of zero.
template <std::floating_point Real>
SHOAL_INLINE int exponent_of(Real size) {
  int exponent = 0;
  std::frexp(size, &exponent);
  return exponent;
}

/// Numbers between this and its reciprocal need no scaling to be squared and summed.
template <std::floating_point Real>
inline constexpr auto safe_to_square = static_cast<Real>(Limits<Real>::digits > 24 ? 0x1p400
                                                                                   : 0x1p30);

/// A power of two that makes numbers up to this size safe to square and sum. Usually one.
template <std::floating_point Real>
SHOAL_INLINE Real scale_for_squares(Real size) {
  constexpr Real safe = safe_to_square<Real>;
  if (1 / safe < size && size < safe) return 1;
  constexpr int limit = Limits<Real>::max_exponent;
  return times_power_of_two(Real(1), -larger(-limit, smaller(limit, exponent_of(size))));
}

/// What an algorithm does with the entries, which decides how much room they need.
enum class Arithmetic {
  /// Elimination. Scaling could flush a pivot or overflow a solution, so it is kept to a minimum.
  sums,
  /// A right-hand side, whose terms can pass its own size by the matrix's condition number.
  substitution,
  /// Iterations that square entries, and judge everything against the matrix's norm.
  squares,
};

inline constexpr int headroom_bits = 8;

/// A matrix whose largest entry lies strictly between these needs no scaling.
template <Arithmetic Kind, std::floating_point Real>
struct UsualSizes {
  using Range = Limits<Real>;
  static constexpr Real headroom = 1 << headroom_bits;
  static constexpr Real room_to_grow =
      Kind == Arithmetic::substitution ? headroom / Range::epsilon : headroom;
  static constexpr bool squares = Kind == Arithmetic::squares;
  static constexpr Real above =
      squares ? 1 / headroom : Range::smallest_normal / (Range::epsilon * Range::epsilon);
  static constexpr Real below = squares ? headroom : 1 / (room_to_grow * Range::smallest_normal);
};

/// The power of two to divide a matrix by, given its largest entry. Usually zero.
template <Arithmetic Kind, class Real>
SHOAL_INLINE int exponent_to_remove(Real largest) {
  constexpr Real above = UsualSizes<Kind, Real>::above;
  constexpr Real below = UsualSizes<Kind, Real>::below;
  if (largest == 0 || (above < largest && largest < below)) return 0;
  if constexpr (Kind == Arithmetic::squares) {
    return exponent_of(largest);
  } else {
    if (Kind == Arithmetic::sums && largest >= below) return headroom_bits;
    return exponent_of(largest) - exponent_of(largest <= above ? above : below);
  }
}

/// The power of two to divide a right-hand side by, given the one that it would lose alone and the
/// one that A lost. If A was scaled down, B follows it, or the scaled solution would be the larger.
template <class Exponent>
SHOAL_INLINE Exponent exponent_for_right_side(Exponent own, Exponent of_matrix) {
  if constexpr (std::is_integral_v<Exponent>) {
    return of_matrix > 0 ? larger(own, of_matrix) : own;
  } else {
    return select(of_matrix > 0, larger(own, of_matrix), own);
  }
}

template <class T>
SHOAL_INLINE RealOf<T> imaginary_part(T x) {
  if constexpr (is_complex<T>) {
    return x.im;
  } else {
    return 0;
  }
}

/// Unguarded: the caller has scaled.
template <class T>
SHOAL_INLINE RealOf<T> squared_modulus(T x) {
  if constexpr (is_complex<T>) {
    return x.re * x.re + x.im * x.im;
  } else {
    return x * x;
  }
}

template <class T>
SHOAL_INLINE RealOf<T> modulus(T x) {
  if constexpr (is_complex<T>) {
    return std::hypot(x.re, x.im);
  } else {
    return magnitude(x);
  }
}

/// |re| + |im|, by which LAPACK chooses pivots.
template <class T>
SHOAL_INLINE RealOf<T> pivot_size(T x) {
  if constexpr (is_complex<T>) {
    return magnitude(x.re) + magnitude(x.im);
  } else {
    return magnitude(x);
  }
}

/// NaN if either is.
template <std::floating_point Real>
SHOAL_INLINE Real larger_or_nan(Real a, Real b) {
  return a < b || std::isnan(b) ? b : a;
}

}  // namespace shoal::detail
