// The choice between a fast path and the portable kernel. Only the library's sources include this.
#pragma once

#include <optional>

#include <shoal/algorithms/backends.hpp>
#include <shoal/algorithms/run.hpp>
#include <shoal/core/kokkos/any_thread.hpp>
#include <shoal/core/kokkos/runtime.hpp>

namespace shoal::detail {

/// Has the static functions `name(problem)` and `run(space, problem)`. An operation specialises
/// either this or the Job of portable/job.hpp.
template <class Problem>
struct PortableKernel;

template <class Space, class Problem>
concept HasFastPath = requires(const Launch<Space>& launch, const Problem& problem) {
  try_run(queue_for(launch), problem);
};

template <class Space, class Problem>
Kernel run(const Launch<Space>& launch, const Problem& problem) {
  require_kokkos(problem.label);
  if (!problem.has_work()) return {};

  const ProfilingRegion region(problem.label);
  if constexpr (HasFastPath<Space, Problem>) {
    if (!launch.portable_only) {
      if (const std::optional<Kernel> kernel = try_run(queue_for(launch), problem)) return *kernel;
    }
  }
  if (!launch.choose_only) {
    from_any_thread(launch.space,
                    [&](const auto& space) { PortableKernel<Problem>::run(space, problem); });
  }
  return {Backend::portable, PortableKernel<Problem>::name(problem)};
}

}  // namespace shoal::detail

#define SHOAL_INSTANTIATE_RUN_ON(Space, Problem) \
  template Kernel run(const Launch<Space>&, const Problem&);
#define SHOAL_INSTANTIATE_RUN_FOR(T, Problem) \
  SHOAL_FOR_EACH_SPACE(SHOAL_INSTANTIATE_RUN_ON, Problem<T>)

// Compiles `run` for this problem template, with every enabled space and scalar.
#define SHOAL_INSTANTIATE_RUN(Problem) SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_RUN_FOR, Problem)
