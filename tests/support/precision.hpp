// What a scalar type can represent, and LAPACK's test ratios for it.
#pragma once

#include <limits>
#include <type_traits>

#include "support/dense.hpp"

namespace shoal::test {

inline constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();
inline constexpr Real infinity = std::numeric_limits<Real>::infinity();

/// LAPACK's own threshold for its test ratios.
inline constexpr Real ratio_limit = 30;

struct Precision {
  bool is_single;
  bool is_complex;

  /// The unit roundoff, which is LAPACK's ε.
  [[nodiscard]] Real epsilon() const { return is_single ? 0x1p-24L : 0x1p-53L; }
  /// Scales near the ends of the range, as LAPACK's tests choose them.
  [[nodiscard]] Real near_underflow() const { return is_single ? 0x1p-104L : 0x1p-971L; }
  [[nodiscard]] Real near_overflow() const { return 1 / near_underflow(); }

  /// The nearest matrix of this type.
  [[nodiscard]] Dense round(const Dense& a) const;

  /// error / (n·ε·scale). No error gives zero, even at a scale of zero.
  [[nodiscard]] Real ratio(Real error, int n, Real scale) const;
  /// The ratio of ‖A·X − B‖ to ‖A‖·‖X‖.
  [[nodiscard]] Real solve_ratio(const Dense& a, const Dense& x, const Dense& b) const;
  /// The ratio of ‖actual − expected‖ to ‖expected‖.
  [[nodiscard]] Real difference_ratio(const Dense& actual, const Dense& expected) const;
  /// The ratio of ‖I − QᴴQ‖.
  [[nodiscard]] Real orthogonality_ratio(const Dense& q) const;
  /// Whether every entry is within a few roundings of the largest expected one.
  [[nodiscard]] bool agree(const Dense& actual, const Dense& expected) const;
};

template <class T>
inline constexpr Precision precision_of{std::is_same_v<T, float>, false};
template <class Part>
inline constexpr Precision precision_of<std::complex<Part>>{std::is_same_v<Part, float>, true};

}  // namespace shoal::test
