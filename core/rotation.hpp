#pragma once

#include <shoal/core/scaling.hpp>

namespace shoal::detail {

/// A QR iteration on any backend gives up after so many, as LAPACK's does. Two or three is usual.
inline constexpr int max_sweeps_per_value = 30;

/// The plane rotation that takes (x, y) to (c·x + s·y, c·y − s·x). It may live in any workspace.
template <class Real>
struct __attribute__((may_alias)) Rotation {
  Real c;
  Real s;

  template <class T>
  SHOAL_INLINE void apply(T& x, T& y) const {
    const T rotated_x = x * c + y * s;
    y = y * c - x * s;
    x = rotated_x;
  }
};

/// The rotation that takes (x, y) to (length, 0). It leaves that length in `x`.
template <class Real>
SHOAL_INLINE Rotation<Real> rotate_onto_first(Real& x, Real y) {
  if (y == 0) return {1, 0};
  const Real scale = scale_for_squares(larger(magnitude(x), magnitude(y)));
  const Real scaled_x = x * scale;
  const Real scaled_y = y * scale;
  const Real length = square_root(scaled_x * scaled_x + scaled_y * scaled_y);
  const Real inverse = 1 / length;
  x = scale == 1 ? length : length / scale;
  return {scaled_x * inverse, scaled_y * inverse};
}

/// The eigenvalue of the symmetric matrix [[a, b], [b, c]] that is nearer to c.
template <class Real>
SHOAL_INLINE Real wilkinson_shift(Real a, Real b, Real c) {
  if (b == 0) return c;
  const Real half_gap = (a - c) / 2;
  return c - b * (b / (half_gap + std::copysign(std::hypot(half_gap, b), half_gap)));
}

}  // namespace shoal::detail
