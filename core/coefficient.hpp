#pragma once

#include <type_traits>
#include <utility>

namespace shoal {

/// The type of `alpha` and `beta`. Any real or complex number converts to it without a cast.
class Coefficient {
 public:
  template <class Real, std::enable_if_t<std::is_arithmetic_v<Real>, int> = 0>
  constexpr Coefficient(Real value) : real_(static_cast<double>(value)) {}

  template <class AnyComplex, class = decltype(std::declval<const AnyComplex&>().imag())>
  constexpr Coefficient(const AnyComplex& value)
      : real_(static_cast<double>(value.real())), imag_(static_cast<double>(value.imag())) {}

  [[nodiscard]] constexpr double real() const { return real_; }
  [[nodiscard]] constexpr double imag() const { return imag_; }

 private:
  double real_;
  double imag_ = 0;
};

}  // namespace shoal
