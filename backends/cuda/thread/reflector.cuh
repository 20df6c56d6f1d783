// The scalars of a reflector H = I − tau·v·vᴴ, in LAPACK's form: v[0] is one.
#pragma once

#include <shoal/backends/cuda/thread/reciprocal.cuh>
#include <shoal/core/scaling.hpp>

namespace shoal::detail::cuda {

/// Whether a column with this sum of squares can do without scaling.
template <class Real>
SHOAL_DEVICE bool is_safe_sum_of_squares(Real sum) {
  constexpr auto limit = static_cast<Real>(sizeof(Real) == 4 ? 0x1p60 : 0x1p800);
  return 1 / limit < sum && sum < limit;
}

/// The H for which Hᴴ·x is `beta` and then zeros.
template <class T>
struct Reflector {
  using Real = RealOf<T>;

  T tau;
  Real beta;
  /// Turns the rest of x into the rest of v.
  T to_v;
  /// Takes the place of tau if v is left as v / to_v.
  T gamma;

  /// For an x that is zero, or whose sum of squares is safe.
  SHOAL_DEVICE Reflector(T head, Real squares_below) {
    const Real squares = squares_below + squared_modulus(head);
    const Real signed_inverse_norm = copysign(reciprocal_root_in_range(squares), real_part(head));
    beta = -squares * signed_inverse_norm;
    tau = T(1) + head * signed_inverse_norm;
    const T v_head = head - T(beta);
    if constexpr (is_complex<T>) {
      to_v = conjugate(v_head) * reciprocal_in_range(squared_modulus(v_head));
    } else {
      to_v = reciprocal_in_range(v_head);
    }
    gamma = conjugate(to_v) * signed_inverse_norm;

    if (squares_below == 0 && imaginary_part(head) == 0) {
      beta = real_part(head);
      tau = to_v = gamma = T(0);
    }
  }
};

}  // namespace shoal::detail::cuda
