#include <shoal/runtime/placement.hpp>

#include <algorithm>
#include <cstdlib>

#include <Kokkos_Core.hpp>

#include <shoal/core/error.hpp>

namespace shoal::detail {

int count_devices() {
  int count = 0;
#ifdef KOKKOS_ENABLE_CUDA
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    throw DeviceError(std::string("shoal: this build's Kokkos cannot start without a CUDA device, "
                                  "and none is usable (") +
                      cudaGetErrorString(status) + ").");
  }
#endif
  return count;
}

// Of the ways to pass settings, only arguments are the same in Kokkos 3, 4 and 5.
void initialize_kokkos(const Placement& placement, std::vector<std::string> arguments) {
  const auto unless_given = [&](const std::string& option, const char* variable,
                                std::optional<int> value) {
    const auto names_it = [&](const std::string& given) { return given.starts_with(option); };
    if (!value || std::getenv(variable) != nullptr || std::ranges::any_of(arguments, names_it))
      return;
    arguments.push_back(option + std::to_string(*value));
  };
  unless_given("--kokkos-device-id=", "KOKKOS_DEVICE_ID", placement.device);
  if (std::getenv("OMP_NUM_THREADS") == nullptr) {
    unless_given(KOKKOS_VERSION < 30700 ? "--kokkos-threads=" : "--kokkos-num-threads=",
                 "KOKKOS_NUM_THREADS", placement.host_threads);
  }

  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  int count = static_cast<int>(arguments.size());
  Kokkos::initialize(count, pointers.data());
}

}  // namespace shoal::detail
