// The first CUDA kernel that Kokkos launches from each source file copies a table through the
// legacy stream. That ruins the capture of a blocking stream, as Kokkos's own are. So each file
// that includes this header lists its copy, to be made before a capture.
#pragma once

#include <Kokkos_Core.hpp>

#ifdef KOKKOS_ENABLE_CUDA

#include <vector>

namespace shoal::detail {

inline std::vector<void (*)()>& first_launch_copies() {
  static std::vector<void (*)()> copies;
  return copies;
}

#if KOKKOS_VERSION >= 40100
[[maybe_unused]] static const bool is_file_listed =
    first_launch_copies().emplace_back(desul::ensure_cuda_lock_arrays_on_device) != nullptr;
#endif

/// Each file's copy is made only once.
inline void prepare_first_launches() {
  for (const auto copy : first_launch_copies()) copy();
}

}  // namespace shoal::detail

#endif
