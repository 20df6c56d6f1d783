// Wrappers for an execution space that steer the choice of kernel.
#pragma once

namespace shoal {

/// An execution space instance, with wishes for the calls that it is passed to.
template <class Space>
struct Launch {
  Space space;
  bool portable_only = false;
  bool choose_only = false;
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

}  // namespace shoal
