#pragma once

#include <string_view>

namespace shoal {

enum class Backend { portable, openmp, cuda };

constexpr std::string_view to_string(Backend backend) {
  switch (backend) {
    case Backend::openmp:
      return "openmp";
    case Backend::cuda:
      return "cuda";
    default:
      return "portable";
  }
}

/// The kernel that served a call. Every operation returns one.
struct Kernel {
  Backend backend = Backend::portable;
  /// For people to read; it may change between releases. "none" if there was nothing to do.
  std::string_view name = "none";
};

}  // namespace shoal
