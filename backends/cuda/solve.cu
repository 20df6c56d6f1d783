#include <shoal/backends/cuda/block/linear_systems.cuh>
#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/backends/cuda/solve_few.hpp>

namespace shoal::detail::cuda {
namespace {

struct Steps : SolveSteps {
  static constexpr bool screens = true;
  static constexpr bool permutes = true;
};

template <class Method, class T = typename Method::Scalar>
struct SolvePlan : LinearSystems<Method, Steps> {
  SolvePlan(const SolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>({problem.batch, problem.a, problem.b, problem.x, problem.info},
                                     memory) {}
};

/// solve_few.cu repeats this kernel's scaling, padding and arithmetic, and must change with them.
template <class Method>
SHOAL_KERNEL(Method)
solve_kernel(Grid grid, SHOAL_PLAN SolvePlan<Method> plan) {
  const BlockGroup group = grid.group();
  plan.load(group, Part::all);
  finish_loads();

  Verdict verdict = plan.matrices().bring_into_range(group);
  const int first_zero = plan.matrices().lu(NotWanted(), plan.own_origins());
  if (verdict.info == 0) verdict.info = first_zero;
  plan.solve(group, verdict, [](const auto& factors, const auto& solve) {
    solve(Forward(), factors, true);
    solve(Backward(), factors, false);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveProblem<T>& problem) {
  if (const std::optional<Kernel> kernel = try_solve_few(queue, problem)) return kernel;
  return with_method<Family::pivoting>(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveProblem)

}  // namespace shoal::detail::cuda
