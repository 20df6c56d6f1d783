// Lists the first launch of each source file that includes this header.
#pragma once

#include <Kokkos_Core.hpp>

#include <shoal/core/first_launch.hpp>

#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION >= 40100

namespace shoal::detail {

static const FirstLaunch first_launch_of_this_file(desul::ensure_cuda_lock_arrays_on_device);

}  // namespace shoal::detail

#endif
