#include "c/device.hpp"

#include <Kokkos_Macros.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <Kokkos_Core.hpp>

#include <shoal/core/cuda_runtime.hpp>
#include <shoal/runtime/placement.hpp>
#endif

namespace shoal::detail::c {

#ifdef KOKKOS_ENABLE_CUDA

std::optional<int> current_device(const char* label) {
  count_devices();
  int device = 0;
  check_cuda(cudaGetDevice(&device), label, "asking for the current CUDA device");
  return device;
}

const char* why_unreachable(const char* label, const void* data, bool on_device) {
  const int device = Kokkos::Cuda().cuda_device();
  const CudaDeviceScope scope(device, label);
  cudaPointerAttributes memory{};
  check_cuda(cudaPointerGetAttributes(&memory, data), label, "asking where an operand lies");

  if (memory.type == cudaMemoryTypeDevice) {
    if (!on_device) return "is in device memory, but the option memory is SHOAL_MEMORY_HOST";
    if (memory.device != device) return "is on another device than the one that Kokkos runs on";
  } else if (memory.type == cudaMemoryTypeUnregistered && on_device) {
    int reaches_host = 0;
    check_cuda(cudaDeviceGetAttribute(&reaches_host, cudaDevAttrPageableMemoryAccess, device),
               label, "asking whether the device can reach host memory");
    if (reaches_host == 0) return "is in host memory, but the option memory is SHOAL_MEMORY_DEVICE";
  }
  return nullptr;
}

#else

std::optional<int> current_device(const char* /*label*/) { return std::nullopt; }

const char* why_unreachable(const char* /*label*/, const void* /*data*/, bool /*on_device*/) {
  return nullptr;
}

#endif

}  // namespace shoal::detail::c
