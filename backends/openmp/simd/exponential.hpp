// eˣ, lane by lane.
#pragma once

#include <array>
#include <numbers>

#include <shoal/backends/openmp/simd/exponent.hpp>

namespace shoal::detail::openmp {

/// 1/k! for the terms of the series that count where |x| ≤ ln 2 / 2, the highest first.
template <class Number>
inline constexpr auto exponential_series = [] {
  std::array<Number, sizeof(Number) == sizeof(float) ? 8 : 14> terms{};
  double factorial = 1;
  for (std::size_t k = 0; k < terms.size(); ++k) {
    terms[terms.size() - 1 - k] = static_cast<Number>(1 / factorial);
    factorial *= static_cast<double>(k + 1);
  }
  return terms;
}();

/// 2ⁿ·eʳ, where x = n·ln 2 + r. It keeps subnormal results, infinities and NaN.
template <class Number>
SHOAL_INLINE Simd<Number> exponential(Simd<Number> x) {
  using Vector = Simd<Number>;
  constexpr Number ln2 = std::numbers::ln2_v<Number>;
  // The first part is so short that its product with n is exact.
  constexpr Number ln2_first = 0x1.62e4p-1;
  constexpr auto ln2_rest = static_cast<Number>(0x1.7f7d1cf79abcap-20);
  // Adding this rounds to an integer, and leaves that in the last bits.
  constexpr Number rounder = Number(1.5) / Limits<Number>::epsilon;

  // Masked entries are common, and an underflow takes some cores a hundred cycles.
  const auto vanishes = x < -(Limits<Number>::max_exponent + Limits<Number>::digits) * ln2;
  x = smaller(select(vanishes, Vector(0), x), Vector((Limits<Number>::max_exponent + 3) * ln2));

  Vector rounded = rounder;
  add_product(rounded, x, Vector(std::numbers::log2e_v<Number>));
  const Vector n = rounded - rounder;
  subtract_product(x, n, Vector(ln2_first));
  subtract_product(x, n, Vector(ln2_rest));

  Vector series = exponential_series<Number>[0];
  SHOAL_UNROLL
  for (std::size_t k = 1; k < exponential_series<Number>.size(); ++k) {
    series = multiply_add(series.lanes, x.lanes, Vector(exponential_series<Number>[k]).lanes);
  }
  // In two halves, each of which is a normal number.
  const Integers<Number> exponent = rounded.bits() - Vector(rounder).bits();
  const Integers<Number> half = exponent.lanes >> 1;
  return select(vanishes, Vector(0),
                series * power_of_two<Number>(half) * power_of_two<Number>(exponent - half));
}

}  // namespace shoal::detail::openmp
