// erfc(x) for x ≥ 0, lane by lane. It is exp(−x²)·t·f(t), where t = 2 / (2 + x), and f is so smooth
// that a short Chebyshev series matches it.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include <shoal/backends/openmp/simd/exponential.hpp>

namespace shoal::detail::openmp {

template <class Number>
class ErrorFunctionSeries {
  static constexpr bool is_single = sizeof(Number) == sizeof(float);
  static constexpr int terms = is_single ? 12 : 24;

 public:
  /// From here on, erfc is zero.
  static constexpr Number largest_x = is_single ? 10.5 : 27.5;

  /// Interpolates the standard library's function at the Chebyshev points.
  ErrorFunctionSeries() {
    std::array<long double, terms> sums{};
    for (int point = 0; point < terms; ++point) {
      const long double angle = std::numbers::pi_v<long double> * (point + 0.5L) / terms;
      const long double t = (std::cos(angle) + offset) / slope;
      const long double x = 2 / t - 2;
      const long double value = std::erfc(x) * std::exp(x * x) / t;
      for (int k = 0; k < terms; ++k) sums[k] += value * std::cos(k * angle);
    }
    for (int k = 0; k < terms; ++k)
      coefficients_[k] = static_cast<Number>(sums[k] * (k == 0 ? 1 : 2) / terms);
  }

  /// By Clenshaw's recurrence.
  SHOAL_INLINE Simd<Number> operator()(Simd<Number> t) const {
    using Vector = Simd<Number>;
    const Vector place = t * slope - offset;
    Vector last = 0;
    Vector before_last = 0;
    SHOAL_UNROLL
    for (int k = terms - 1; k >= 0; --k) {
      Vector next = coefficients_[k] - before_last;
      add_product(next, k == 0 ? place : place + place, last);
      before_last = last;
      last = next;
    }
    return last;
  }

 private:
  /// They map the range of t to [−1, 1].
  static constexpr Number slope = 2 + 4 / largest_x;
  static constexpr Number offset = slope - 1;

  std::array<Number, terms> coefficients_{};
};

template <class Number>
SHOAL_INLINE Simd<Number> complementary_error_function(Simd<Number> x) {
  static const ErrorFunctionSeries<Number> series;
  x = smaller(x, Simd<Number>(series.largest_x));
  const Simd<Number> t = 2 / (2 + x);
  return exponential(-(x * x)) * (t * series(t));
}

}  // namespace shoal::detail::openmp
