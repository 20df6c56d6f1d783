// Wrappers for an execution space that steer the choice of kernel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shoal {

/// An execution space instance, with wishes for the calls that it is passed to.
template <class Space>
struct Launch {
  Space space;
  bool portable_only = false;
  bool choose_only = false;
  std::size_t max_shared_bytes = SIZE_MAX;
};

namespace detail {

template <class Space>
Launch<Space> as_launch(const Space& space) {
  return {space};
}

template <class Space>
Launch<Space> as_launch(const Launch<Space>& launch) {
  return launch;
}

}  // namespace detail

/// Pass this in place of `exec`, and the call uses the portable kernel.
template <class Exec>
auto force_portable(const Exec& exec) {
  auto launch = detail::as_launch(exec);
  launch.portable_only = true;
  return launch;
}

/// Pass this in place of `exec`, and the call checks its operands and returns the kernel that it
/// would use, without running it.
template <class Exec>
auto dry_run(const Exec& exec) {
  auto launch = detail::as_launch(exec);
  launch.choose_only = true;
  return launch;
}

/// Pass this in place of `exec`, and a CUDA kernel declines if a block of it needs more shared
/// memory than this, as it would on a smaller device.
template <class Exec>
auto limit_shared_memory(const Exec& exec, std::size_t bytes) {
  auto launch = detail::as_launch(exec);
  launch.max_shared_bytes = bytes;
  return launch;
}

}  // namespace shoal
