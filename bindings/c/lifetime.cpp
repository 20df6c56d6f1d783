#include "c/lifetime.hpp"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <string>

#include <Kokkos_Core.hpp>

#include <shoal/core/kokkos/runtime.hpp>
#include <shoal/runtime/placement.hpp>

#include "c/device.hpp"
#include "c/status.hpp"

namespace shoal::detail::c {
namespace {

std::mutex lifetime_mutex;
/// Once this is set, a Kokkos that is not running has ended.
std::atomic<bool> has_seen_kokkos = false;
bool owns_kokkos = false;

bool kokkos_has_ended() {
#if KOKKOS_VERSION >= 30700
  if (Kokkos::is_finalized()) return true;
#endif
  return has_seen_kokkos && !Kokkos::is_initialized();
}

/// Kokkos would abort.
void refuse_parallel_region(const char* label, const char* cause) {
  if (is_in_parallel_region()) throw Error(std::string(label) + ": " + cause);
}

void start_kokkos(const char* label) {
  refuse_parallel_region(label,
                         "Kokkos cannot start inside an OpenMP parallel region. Call "
                         "shoal_initialize before the region.");
  // A library should not print Kokkos's advice on OMP_PROC_BIND.
  initialize_kokkos({.device = current_device(label)}, {"shoal", "--kokkos-disable-warnings"});
  owns_kokkos = true;
  // Registered after Kokkos's and CUDA's own static objects, so it runs before they are destroyed.
  std::atexit([] { shoal_finalize(); });
}

void end_own_kokkos() {
  const std::lock_guard lock(lifetime_mutex);
  if (!owns_kokkos || !Kokkos::is_initialized()) return;
  refuse_parallel_region("shoal::finalize", "Kokkos cannot end inside an OpenMP parallel region.");
  owns_kokkos = false;
  Kokkos::finalize();
}

}  // namespace

void ensure_kokkos(const char* label) {
  if (has_seen_kokkos && Kokkos::is_initialized()) return;
  const std::lock_guard lock(lifetime_mutex);
  if (kokkos_has_ended()) {
    throw Error(std::string(label) + ": Kokkos has been finalised, and cannot start again.");
  }
  if (!Kokkos::is_initialized()) start_kokkos(label);
  has_seen_kokkos = true;
}

}  // namespace shoal::detail::c

int shoal_initialize() {
  using namespace shoal::detail::c;
  return status_of([] { ensure_kokkos("shoal::initialize"); });
}

int shoal_finalize() {
  using namespace shoal::detail::c;
  return status_of(end_own_kokkos);
}
