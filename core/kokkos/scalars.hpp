// Which scalar types a View may hold, and what the kernels call them.
#pragma once

#include <complex>
#include <type_traits>

#include <Kokkos_Core.hpp>

#include <shoal/config.hpp>
#include <shoal/core/complex.hpp>
#include <shoal/core/half.hpp>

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
// Where a Kokkos has no 16-bit types, these two names stand for float or are missing.
#if defined(KOKKOS_HALF_T_IS_FLOAT) && !KOKKOS_HALF_T_IS_FLOAT
template <>
struct KernelScalarOf<Kokkos::Experimental::half_t> {
  using type = float16;
};
#endif
#if defined(KOKKOS_BHALF_T_IS_FLOAT) && !KOKKOS_BHALF_T_IS_FLOAT
template <>
struct KernelScalarOf<Kokkos::Experimental::bhalf_t> {
  using type = bfloat16;
};
#endif

template <class Value>
using KernelScalar = typename KernelScalarOf<std::remove_const_t<Value>>::type;

template <class T>
inline constexpr bool is_known_scalar =
    std::is_same_v<RealOf<T>, float> || std::is_same_v<RealOf<T>, double>;

template <class T>
inline constexpr bool is_known_real = is_known_scalar<Widened<T>> && !is_complex<T>;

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
template <>
inline constexpr bool is_enabled_scalar<float16> = SHOAL_ENABLE_F16 == 1;
template <>
inline constexpr bool is_enabled_scalar<bfloat16> = SHOAL_ENABLE_BF16 == 1;

}  // namespace shoal::detail
