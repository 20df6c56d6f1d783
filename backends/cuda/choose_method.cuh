// From a problem to a method, and to a launch of its kernel.
#pragma once

#include <shoal/backends/cuda/block/in_panels.cuh>
#include <shoal/backends/cuda/block/in_registers.cuh>
#include <shoal/backends/cuda/block/small_method.cuh>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {

/// Calls `run(Method)` with the smallest size class that holds A's matrices, or declines.
template <Family Kind, int SizeClass = 0, class T, class Run>
std::optional<Kernel> with_method(const Matrix<const T>& a, const Run& run) {
  if constexpr (SizeClass == solver_size_classes) {
    return std::nullopt;
  } else {
    constexpr int order = size_class_order(SizeClass, sizeof(T));
    if (a.shorter_side() == 0) return std::nullopt;
    if (larger(a.rows, a.cols) > order) return with_method<Kind, SizeClass + 1>(a, run);
    return run(std::conditional_t<order <= largest_order_in_registers,
                                  InRegisters<T, Kind, SizeClass>, InPanels<T, Kind, SizeClass>>{});
  }
}

/// Calls `in_registers(Method)` with the smallest size class that holds A. If there is none, or it
/// does not fit the device, it calls `by_crews()`, which need no padding.
template <Orthogonal Kind, int SizeClass = 0, class T, class InRegisters, class ByCrews>
std::optional<Kernel> with_small_method(const Matrix<const T>& a, const InRegisters& in_registers,
                                        const ByCrews& by_crews) {
  if constexpr (SizeClass == small_size_classes<T>(Kind)) {
    return by_crews();
  } else {
    using Method = SmallMethod<T, Kind, SizeClass>;
    if (larger(a.rows, a.cols) > Method::order) {
      return with_small_method<Kind, SizeClass + 1>(a, in_registers, by_crews);
    }
    if (!is_worth_padding(a.rows, a.cols, Method::order)) return by_crews();
    const std::optional<Kernel> kernel = in_registers(Method());
    return kernel ? kernel : by_crews();
  }
}

/// Lays out a kernel's shared memory by constructing its Plan, and launches it. If that does not
/// fit the device, it tries a plan that takes less at a time.
template <class Method, class Plan, class Problem>
std::optional<Kernel> launch_method(const Queue& queue, void (*kernel)(Grid, Plan),
                                    const Problem& problem) {
  for (const Supply supply : {Supply::ample, Supply::scarce}) {
    SharedMemory memory(supply);
    const Plan plan(problem, memory);
    const KernelShape shape{Method::name, Method::threads, memory.bytes(), Method::static_bytes,
                            Method::padded(1)};
    if (!fits(queue, problem.label, shape)) continue;
    std::optional<Kernel> chosen;
    plan.around_launch(queue, problem.label, problem.batch, [&](const Grid& grid) {
      chosen = launch(queue, problem.label, kernel, shape, grid, plan);
    });
    return chosen;
  }
  return std::nullopt;
}

}  // namespace shoal::detail::cuda
