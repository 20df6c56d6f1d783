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
  const auto is_given = [&](const std::string& setting) {
    const auto names_it = [&](const std::string& given) { return given.starts_with(setting); };
    return std::getenv(setting.c_str()) != nullptr || std::ranges::any_of(arguments, names_it);
  };
  const auto set_unless_given = [&](const std::string& option, std::optional<int> value,
                                    const std::vector<std::string>& rivals) {
    if (!value || is_given(option) || std::ranges::any_of(rivals, is_given)) return;
    arguments.push_back(option + "=" + std::to_string(*value));
  };
  set_unless_given("--kokkos-device-id", placement.device,
                   {"--kokkos-map-device-id-by", "KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY",
                    "KOKKOS_VISIBLE_DEVICES"});
  set_unless_given(KOKKOS_VERSION < 30700 ? "--kokkos-threads" : "--kokkos-num-threads",
                   placement.host_threads, {"KOKKOS_NUM_THREADS", "OMP_NUM_THREADS"});

  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  int count = static_cast<int>(arguments.size());
  Kokkos::initialize(count, pointers.data());
}

}  // namespace shoal::detail
