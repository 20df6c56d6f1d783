// From a problem to a launch of crews.
#pragma once

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/orthogonal_tuning.hpp>

#define SHOAL_CREW_KERNEL __global__ __launch_bounds__(largest_crew, 2) void

namespace shoal::detail::cuda {

inline constexpr const char* reflectors_by_crews = "reflectors in shared memory";
inline constexpr const char* vectors_by_crews = "vectors in shared memory";

template <class T>
bool suits_crews(const Matrix<T>& a) {
  return a.shorter_side() > 0 && larger(a.rows, a.cols) <= largest_crew_order;
}

/// Lays out a kernel's shared memory by constructing its Plan, and launches it. If that does not
/// fit the device, it tries fewer crews in a block, and then a plan that takes less at a time.
/// Neither changes a result.
template <class Plan, class Problem>
std::optional<Kernel> launch_crews(const Queue& queue, const char* name, void (*kernel)(Grid, Plan),
                                   const Problem& problem, CrewShape tuned) {
  for (const Supply supply : {Supply::ample, Supply::scarce}) {
    for (CrewShape shape = tuned; shape.threads() >= warp_size; shape.members /= 2) {
      SharedMemory memory(supply);
      const Plan plan(problem, shape, memory);
      const KernelShape block{name, shape.threads(), memory.bytes()};
      if (!fits(queue, problem.label, block)) continue;
      return launch(queue, problem.label, kernel, block, plan.grid(problem.batch), plan);
    }
  }
  return std::nullopt;
}

/// The part that every crew kernel's plan has.
struct CrewPlan {
  CrewShape shape;

  [[nodiscard]] Grid grid(const BatchShape& batch) const { return {batch, shape.members}; }
};

}  // namespace shoal::detail::cuda
