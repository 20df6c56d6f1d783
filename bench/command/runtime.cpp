#include "command/runtime.hpp"

#include <array>
#include <cstddef>

#include <Kokkos_Core.hpp>

#include "command/failure.hpp"
#include "command/text.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <shoal/core/cuda_runtime.hpp>
#endif

namespace shoal::command {
namespace {

#ifdef KOKKOS_ENABLE_CUDA

void check(cudaError_t status, const char* action) { detail::check_cuda(status, "CUDA", action); }

/// Kokkos would abort without a device, so this must be asked first.
int count_devices() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return count;
  throw Failure(concat("this build's Kokkos cannot start without a CUDA device, and none is ",
                       "usable (", cudaGetErrorString(status), ")"));
}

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

Runtime::Runtime() {
#ifdef KOKKOS_ENABLE_CUDA
  count_devices();
#endif
  // This silences the advice on OMP_PROC_BIND without touching the user's OMP_* settings. Of the
  // ways to say so, only an argument is the same in Kokkos 3, 4 and 5.
  std::string program = "shoal";
  std::string quiet = "--kokkos-disable-warnings";
  std::array<char*, 3> arguments{program.data(), quiet.data(), nullptr};
  int count = 2;
  Kokkos::initialize(count, arguments.data());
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
  for (int device = 0; device < count_devices(); ++device) {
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
