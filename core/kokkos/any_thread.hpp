// Kokkos 3 launches OpenMP teams only from the thread that initialised it, and its Serial space has
// one scratch memory for all threads. Later versions need no help.
#pragma once

#include <mutex>

#include <Kokkos_Core.hpp>

#include <shoal/core/kokkos/runtime.hpp>

namespace shoal::detail {

/// Calls `launch(space)`, with a stand-in for a space that this thread cannot use.
template <class Space, class Launcher>
void from_any_thread(const Space& space, const Launcher& launch) {
  launch(space);
}

#if KOKKOS_VERSION < 40000 && defined(KOKKOS_ENABLE_SERIAL)

/// Inside a parallel region the kernels keep to memory of their own.
inline std::unique_lock<std::mutex> lock_serial_space() {
  static std::mutex mutex;
  if (is_in_parallel_region()) return {};
  return std::unique_lock(mutex);
}

template <class Launcher>
void from_any_thread(const Kokkos::Serial& space, const Launcher& launch) {
  const auto lock = lock_serial_space();
  launch(space);
}

#ifdef KOKKOS_ENABLE_OPENMP
template <class Launcher>
void from_any_thread(const Kokkos::OpenMP& space, const Launcher& launch) {
  const bool is_another_thread = !is_in_parallel_region() && Kokkos::OpenMP::in_parallel(space);
  if (is_another_thread) return from_any_thread(Kokkos::Serial(), launch);
  launch(space);
}
#endif

#endif

}  // namespace shoal::detail
