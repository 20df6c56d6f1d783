// Which scalar types a View may hold, and what the kernels call them.
#pragma once

#include <complex>
#include <type_traits>

#include <Kokkos_Core.hpp>

#include <shoal/config.hpp>
#include <shoal/core/complex.hpp>

namespace shoal::detail {

template <class Value>
struct KernelScalarOf {
  using type = Value;
};
template <class Real>
struct KernelScalarOf<Kokkos::complex<Real>> {
  using type = Complex<Real>;
};
template <class Real>
struct KernelScalarOf<std::complex<Real>> {
  using type = Complex<Real>;
};

template <class Value>
using KernelScalar = typename KernelScalarOf<std::remove_const_t<Value>>::type;

template <class T>
inline constexpr bool is_known_scalar =
    std::is_same_v<RealOf<T>, float> || std::is_same_v<RealOf<T>, double>;

template <class T>
inline constexpr bool is_enabled_scalar = false;
template <>
inline constexpr bool is_enabled_scalar<float> = SHOAL_ENABLE_F32 == 1;
template <>
inline constexpr bool is_enabled_scalar<double> = SHOAL_ENABLE_F64 == 1;
template <>
inline constexpr bool is_enabled_scalar<Complex<float>> = SHOAL_ENABLE_C64 == 1;
template <>
inline constexpr bool is_enabled_scalar<Complex<double>> = SHOAL_ENABLE_C128 == 1;

}  // namespace shoal::detail
