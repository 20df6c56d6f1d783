// What every call asks of the Kokkos runtime, and tells it.
#pragma once

#include <string>

#include <Kokkos_Core.hpp>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

#include <shoal/core/error.hpp>

namespace shoal::detail {

inline void require_kokkos(const char* label) {
  if (!Kokkos::is_initialized()) throw Error(std::string(label) + ": Kokkos is not initialised.");
}

/// Kokkos can neither start nor launch teams from there.
inline bool is_in_parallel_region() {
#ifdef KOKKOS_ENABLE_OPENMP
  return omp_get_level() > 0;
#else
  return false;
#endif
}

/// Shows a call to Kokkos Tools, which cannot see the backends' own launches.
class ProfilingRegion {
 public:
  explicit ProfilingRegion(const char* label, bool wanted = true)
      : active_(wanted && Kokkos::Profiling::profileLibraryLoaded()) {
    if (active_) Kokkos::Profiling::pushRegion(label);
  }
  ~ProfilingRegion() {
    if (active_) Kokkos::Profiling::popRegion();
  }
  ProfilingRegion(const ProfilingRegion&) = delete;
  ProfilingRegion& operator=(const ProfilingRegion&) = delete;

 private:
  bool active_;
};

}  // namespace shoal::detail
