// Starts Kokkos on a given part of the machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace shoal {

/// What is left open, Kokkos chooses.
struct Placement {
  std::optional<int> device{};
  std::optional<int> host_threads{};
};

namespace detail {

/// 0 if Kokkos has no CUDA. If it has, throws DeviceError without a device, where Kokkos would
/// abort.
int count_devices();

/// `arguments` begin with the program's name. Kokkos's own options among them, and
/// OMP_NUM_THREADS, override the placement.
void initialize_kokkos(const Placement& placement, std::vector<std::string> arguments);

}  // namespace detail
}  // namespace shoal
