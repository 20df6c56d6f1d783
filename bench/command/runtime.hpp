// Kokkos and the devices, behind an interface that needs neither's headers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shoal/runtime/placement.hpp>

namespace shoal::command {

/// What Kokkos was built with, and what it finds on this machine.
struct Platform {
  std::string kokkos_version;
  std::string cuda_version;  ///< Empty in a build without CUDA.
  std::string default_space;
  int host_threads = 1;
  std::vector<std::string> devices;
};

/// Keeps Kokkos initialised for its lifetime.
class Runtime {
 public:
  /// Throws if Kokkos needs a GPU and there is none.
  explicit Runtime(const Placement& placement = {});
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  [[nodiscard]] Platform platform() const;

  /// In bytes, on the device that Kokkos uses. Nothing in a build without one.
  [[nodiscard]] std::optional<double> free_device_memory() const;
};

}  // namespace shoal::command
