#include <shoal/algorithms/einsum.hpp>

#include <shoal/algorithms/portable/launch.hpp>
#include <shoal/core/einsum/plan.hpp>
#include <shoal/core/einsum/problems.hpp>
#include <shoal/core/kokkos/host_workspace.hpp>
#include <shoal/core/kokkos/runtime.hpp>

namespace shoal::detail {
namespace contraction {
namespace {

template <class T, class Space>
struct Evaluation {
  const Launch<Space>& launch;
  const Plan& plan;
  std::span<const AnyArray> operands;
  /// Null in a dry run.
  T* workspace;

  [[nodiscard]] Kernel run_all() const {
    const Kernel kernel = run_slice(nullptr);
    for (Index number = 1; number < plan.slice_count && !launch.choose_only; ++number) {
      const Slice slice = plan.slice(number);
      run_slice(&slice);
    }
    return kernel;
  }

 private:
  /// Without a slice, the first, which needs no arithmetic on the host.
  Kernel run_slice(const Slice* slice) const {
    Kernel costliest;
    double most_multiply_adds = -1;
    for (const Step& step : plan.steps) {
      const Kernel kernel = slice == nullptr
                                ? run_step(step, step.lowered, slice)
                                : run_step(step, plan.lower_for(step, slice->extents), slice);
      if (step.multiply_adds <= most_multiply_adds) continue;
      most_multiply_adds = step.multiply_adds;
      costliest = kernel;
    }
    return costliest;
  }

  Kernel run_step(const Step& step, const Lowered& lowered, const Slice* slice) const {
    const StepProblems<T> problems{
        lowered, start_of<const T>(step.first, slice),
        step.second ? start_of<const T>(*step.second, slice) : Start<const T>(),
        start_of<T>(step.product, slice)};
    switch (lowered.method) {
      case Method::dot:
        return run(launch, problems.as_dot());
      case Method::trace:
        return run(launch, problems.as_trace());
      case Method::copy:
        return run(launch, problems.as_copy());
      case Method::loops:
        return run(launch, problems.as_loops());
      default:
        return run(launch, problems.as_gemm());
    }
  }

  template <class Entry>
  Start<Entry> start_of(int tensor, const Slice* slice) const {
    if (tensor > plan.input_count()) {
      return {workspace == nullptr ? nullptr : workspace + plan.workspace_offsets[tensor]};
    }
    const Index offset = slice == nullptr ? 0 : slice->offset_in(plan.tensors[tensor]);
    return {operands[tensor].template entries<Entry>() + offset, operands[tensor].conjugated};
  }
};

}  // namespace
}  // namespace contraction

template <class T, class Space>
Kernel run_einsum(const Launch<Space>& launch, const contraction::Plan& plan,
                  std::span<const AnyArray> operands) {
  require_kokkos(contraction::operation_label);
  if (operands.back().layout.empty()) return {};

  // A lone step has a region of its own.
  const ProfilingRegion region(contraction::operation_label, plan.steps.size() > 1);
  const auto evaluate = [&](void* workspace) {
    return contraction::Evaluation<T, Space>{launch, plan, operands, static_cast<T*>(workspace)}
        .run_all();
  };
  const std::size_t bytes = launch.choose_only ? 0 : plan.workspace_entries * sizeof(T);
  // Serial's workspace must not be held while a step waits for its turn on that space.
  if (bytes > 0 && runs_on_host<Space> && (is_in_parallel_region() || is_serial_space<Space>)) {
    return evaluate(HostWorkspace::borrow(bytes).get());
  }
  return evaluate(Workspace<Space>(launch.space, bytes, contraction::operation_label).data());
}

#define SHOAL_INSTANTIATE_EINSUM_ON(Space, T) \
  template decltype(run_einsum<T, Space>) run_einsum<T, Space>;
#define SHOAL_INSTANTIATE_EINSUM_FOR(T, ...) SHOAL_FOR_EACH_SPACE(SHOAL_INSTANTIATE_EINSUM_ON, T)
SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_EINSUM_FOR)

}  // namespace shoal::detail
