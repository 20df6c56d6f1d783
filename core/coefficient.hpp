#pragma once

#include <type_traits>
#include <utility>

#include <shoal/core/complex.hpp>
#include <shoal/core/half.hpp>

namespace shoal {

/// The type of `alpha` and `beta`. Any real or complex number converts to it without a cast.
class Coefficient {
 public:
  template <class Real, std::enable_if_t<detail::is_real_number<Real>, int> = 0>
  SHOAL_INLINE constexpr Coefficient(Real value) : real_(static_cast<double>(value)) {}

#ifdef __NVCC__
#pragma nv_exec_check_disable  // std::complex is for the host alone.
#endif
  template <class AnyComplex, class = decltype(std::declval<const AnyComplex&>().imag())>
  SHOAL_INLINE constexpr Coefficient(const AnyComplex& value)
      : real_(static_cast<double>(value.real())), imag_(static_cast<double>(value.imag())) {}

  [[nodiscard]] SHOAL_INLINE constexpr double real() const { return real_; }
  [[nodiscard]] SHOAL_INLINE constexpr double imag() const { return imag_; }

  bool operator==(const Coefficient&) const = default;

 private:
  double real_;
  double imag_ = 0;
};

namespace detail {

/// Whether the scalar type T has a place for both parts.
template <class T>
SHOAL_INLINE bool fits_scalar(Coefficient value) {
  return is_complex<T> || value.imag() == 0;
}

template <class T>
SHOAL_INLINE T to_scalar(Coefficient value) {
  using Real = RealOf<T>;
  if constexpr (is_complex<T>) {
    return {static_cast<Real>(value.real()), static_cast<Real>(value.imag())};
  } else {
    return static_cast<Real>(value.real());
  }
}

}  // namespace detail
}  // namespace shoal
