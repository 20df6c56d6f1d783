// The choice between a fast path and the portable kernel. Only the library's sources include this.
#pragma once

#include <optional>
#include <string>

#include <shoal/algorithms/backends.hpp>
#include <shoal/algorithms/run.hpp>
#include <shoal/core/error.hpp>

namespace shoal::detail {

/// Has the static functions `name(problem)` and `run(space, problem)`. An operation specialises
/// either this or the Job of portable/job.hpp.
template <class Problem>
struct PortableKernel;

/// Shows a call to Kokkos Tools, which cannot see the backends' own launches.
class ProfilingRegion {
 public:
  explicit ProfilingRegion(const char* label) : active_(Kokkos::Profiling::profileLibraryLoaded()) {
    if (active_) Kokkos::Profiling::pushRegion(label);
  }
  ~ProfilingRegion() {
    if (active_) Kokkos::Profiling::popRegion();
  }
  ProfilingRegion(const ProfilingRegion&) = delete;
  ProfilingRegion& operator=(const ProfilingRegion&) = delete;

 private:
  bool active_;
};

template <class Space, class Problem>
concept HasFastPath = requires(const Launch<Space>& launch, const Problem& problem) {
  try_run(queue_for(launch), problem);
};

template <class Space, class Problem>
Kernel run(const Launch<Space>& launch, const Problem& problem) {
  if (!Kokkos::is_initialized()) {
    throw Error(std::string(problem.label) + ": Kokkos is not initialised.");
  }
  if (!problem.has_work()) return {};

  const ProfilingRegion region(problem.label);
  if constexpr (HasFastPath<Space, Problem>) {
    if (!launch.portable_only) {
      if (const std::optional<Kernel> kernel = try_run(queue_for(launch), problem)) return *kernel;
    }
  }
  if (!launch.choose_only) PortableKernel<Problem>::run(launch.space, problem);
  return {Backend::portable, PortableKernel<Problem>::name(problem)};
}

}  // namespace shoal::detail

#define SHOAL_INSTANTIATE_RUN_ON(Space, Problem) \
  template Kernel run(const Launch<Space>&, const Problem&);
#define SHOAL_INSTANTIATE_RUN_FOR(T, Problem) \
  SHOAL_FOR_EACH_SPACE(SHOAL_INSTANTIATE_RUN_ON, Problem<T>)

// Compiles `run` for this problem template, with every enabled space and scalar.
#define SHOAL_INSTANTIATE_RUN(Problem) SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_RUN_FOR, Problem)
