// How lstsq, pinv and matrix_rank tell a small singular value from zero.
#pragma once

#include <shoal/core/options.hpp>
#include <shoal/core/scaling.hpp>

namespace shoal::detail {

struct RankRule {
  double rtol;
  double atol;
  /// A is Hermitian and given by its lower triangle, so its eigenvalues can stand in.
  bool hermitian = false;
  /// The one that the caller gave. Only a Hermitian A may come as the upper one.
  Triangle triangle = Triangle::lower;

  SHOAL_INLINE bool is_valid() const { return (rtol >= 0 || rtol == default_rtol) && atol >= 0; }
  SHOAL_INLINE bool ignores_triangle() const { return !hermitian && triangle != Triangle::lower; }

  /// Values above this count, for an m×n matrix whose values have been scaled by 2^−exponent.
  template <class Real>
  SHOAL_INLINE Real cutoff(Real largest_value, int exponent, Index m, Index n) const {
    const double relative =
        rtol == default_rtol ? static_cast<double>(larger(m, n)) * Limits<Real>::epsilon : rtol;
    return static_cast<Real>(larger(times_power_of_two(atol, -exponent), relative * largest_value));
  }
};

}  // namespace shoal::detail
