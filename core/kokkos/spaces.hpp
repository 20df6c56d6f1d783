// The execution spaces that the library is compiled for: Kokkos's default, its default on the host,
// and Serial. Kokkos allows one parallel backend on the host and one on a device, so that is all.
#pragma once

#include <type_traits>

#include <Kokkos_Core.hpp>

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
#define SHOAL_FOR_DEVICE_SPACE(MACRO, ...) MACRO(Kokkos::DefaultExecutionSpace, __VA_ARGS__)
#else
#define SHOAL_FOR_DEVICE_SPACE(MACRO, ...)
#endif

#if defined(KOKKOS_ENABLE_SERIAL) &&                                    \
    (defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS) || \
     defined(KOKKOS_ENABLE_HPX))
#define SHOAL_FOR_EXTRA_SERIAL_SPACE(MACRO, ...) MACRO(Kokkos::Serial, __VA_ARGS__)
#else
#define SHOAL_FOR_EXTRA_SERIAL_SPACE(MACRO, ...)
#endif

// Expands MACRO(space, ...) once for each space.
#define SHOAL_FOR_EACH_SPACE(MACRO, ...)                \
  MACRO(Kokkos::DefaultHostExecutionSpace, __VA_ARGS__) \
  SHOAL_FOR_DEVICE_SPACE(MACRO, __VA_ARGS__)            \
  SHOAL_FOR_EXTRA_SERIAL_SPACE(MACRO, __VA_ARGS__)

namespace shoal::detail {

template <class Space>
inline constexpr bool is_enabled_space = false;

#define SHOAL_MARK_ENABLED(Space, ...) \
  template <>                          \
  inline constexpr bool is_enabled_space<Space> = true;
SHOAL_FOR_EACH_SPACE(SHOAL_MARK_ENABLED)
#undef SHOAL_MARK_ENABLED

template <class Space>
inline constexpr bool runs_on_host =
    std::is_same_v<typename Space::memory_space, Kokkos::HostSpace>;

template <class Space>
inline constexpr bool is_serial_space = false;
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool is_serial_space<Kokkos::Serial> = true;
#endif

}  // namespace shoal::detail
