#pragma once

#include <cstdint>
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
  /// It pads or cuts matrices to multiples of this order. 0 if it does neither, or does not say.
  int tile = 0;
  /// How many matrices the whole device takes on at once, or 0. On CUDA only a dry run says.
  std::int64_t wave = 0;
};

}  // namespace shoal
