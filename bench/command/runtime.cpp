#include "command/runtime.hpp"

#include <cstddef>

#include <Kokkos_Core.hpp>

#include "command/text.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <shoal/core/cuda_runtime.hpp>
#endif

namespace shoal::command {
namespace {

#ifdef KOKKOS_ENABLE_CUDA

void check(cudaError_t status, const char* action) { detail::check_cuda(status, "CUDA", action); }

std::string format_cuda_version(int version) {
  return concat(version / 1000, ".", version / 10 % 100);
}

std::string describe_cuda_version() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "asking for the driver's version");
  return concat(format_cuda_version(CUDART_VERSION), " (driver ", format_cuda_version(driver), ")");
}

std::string describe_device(int device) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "asking for a device's properties");
  return concat(properties.name, ", sm_", properties.major, properties.minor, ", ",
                format_bytes(static_cast<double>(properties.totalGlobalMem)),
                device == Kokkos::Cuda().cuda_device() ? " (in use)" : "");
}

#endif

}  // namespace

Runtime::Runtime(const Placement& placement) {
  detail::count_devices();
  // This silences the advice on OMP_PROC_BIND without touching the user's OMP_* settings.
  detail::initialize_kokkos(placement, {"shoal", "--kokkos-disable-warnings"});
}

Runtime::~Runtime() { Kokkos::finalize(); }

Platform Runtime::platform() const {
  Platform found;
  found.kokkos_version = concat(KOKKOS_VERSION / 10000, ".", KOKKOS_VERSION / 100 % 100, ".",
                                KOKKOS_VERSION / 10 % 10, KOKKOS_VERSION % 10);
  found.default_space = Kokkos::DefaultExecutionSpace::name();
  // NOLINTNEXTLINE(readability-static-accessed-through-instance): static only in Kokkos 3
  found.host_threads = Kokkos::DefaultHostExecutionSpace().concurrency();
#ifdef KOKKOS_ENABLE_CUDA
  found.cuda_version = describe_cuda_version();
  for (int device = 0; device < detail::count_devices(); ++device) {
    found.devices.push_back(describe_device(device));
  }
#endif
  return found;
}

std::optional<double> Runtime::free_device_memory() const {
#ifdef KOKKOS_ENABLE_CUDA
  const detail::CudaDeviceScope device(Kokkos::Cuda().cuda_device(), "CUDA");
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(cudaMemGetInfo(&free_bytes, &total_bytes), "asking for the free memory");
  return static_cast<double>(free_bytes);
#else
  return std::nullopt;
#endif
}

}  // namespace shoal::command
