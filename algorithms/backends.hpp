// Which backend serves which execution space.
#pragma once

#include <Kokkos_Core.hpp>

#include <shoal/config.hpp>
#include <shoal/core/kokkos/launch.hpp>

#if SHOAL_ENABLE_CUDA
#include <shoal/backends/cuda/backend.hpp>
#endif
#if SHOAL_ENABLE_OPENMP
#include <shoal/backends/openmp/backend.hpp>
#include <shoal/core/kokkos/host_workspace.hpp>
#endif

namespace shoal::detail {

#if SHOAL_ENABLE_CUDA
inline cuda::Queue queue_for(const Launch<Kokkos::Cuda>& launch) {
  return {launch.space.cuda_stream(), launch.space.cuda_device(), launch.choose_only,
          launch.max_shared_bytes, /*finds_wave=*/launch.choose_only};
}
#endif

#if SHOAL_ENABLE_OPENMP
inline openmp::Queue host_queue(int threads, bool choose_only) {
  openmp::require_instruction_set();
  return {threads, choose_only, HostWorkspace::borrow, max_workspace_bytes};
}

inline openmp::Queue queue_for(const Launch<Kokkos::OpenMP>& launch) {
  return host_queue(launch.space.concurrency(), launch.choose_only);
}

#ifdef KOKKOS_ENABLE_SERIAL
inline openmp::Queue queue_for(const Launch<Kokkos::Serial>& launch) {
  return host_queue(1, launch.choose_only);
}
#endif
#endif

}  // namespace shoal::detail
