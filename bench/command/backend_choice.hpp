// The values of --backend.
#pragma once

#include <array>
#include <string_view>

#include <shoal/config.hpp>

#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command {

struct BackendChoice {
  std::string_view name;
  bool built = true;
  /// Runs on Kokkos's host execution space, even where the default one is a device.
  bool host_only = false;
  bool portable_only = false;
  /// The CMake option that builds it.
  std::string_view option{};
};

inline constexpr BackendChoice automatic_backend{.name = "auto"};

inline constexpr std::array named_backends{
    BackendChoice{.name = "portable", .portable_only = true},
    BackendChoice{.name = "openmp",
                  .built = SHOAL_ENABLE_OPENMP == 1,
                  .host_only = true,
                  .option = "SHOAL_ENABLE_OPENMP"},
    BackendChoice{.name = "cuda", .built = SHOAL_ENABLE_CUDA == 1, .option = "SHOAL_ENABLE_CUDA"},
};

/// Throws Failure for one that this build lacks.
inline const BackendChoice& find_backend(std::string_view name) {
  for (const BackendChoice& backend : named_backends) {
    if (backend.name != name) continue;
    if (backend.built) return backend;
    throw Failure(concat("this build has no ", name, " backend. 'shoal info' lists those it has. ",
                         "To add it, configure with -D", backend.option,
                         "=ON and a Kokkos that has it"));
  }
  return automatic_backend;
}

}  // namespace shoal::command
