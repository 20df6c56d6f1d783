#include <shoal/backends/cuda/block/linear_systems.cuh>

namespace shoal::detail::cuda {
namespace {

struct Steps : SolveSteps {
  static constexpr bool screens = true;
  static constexpr bool scales = true;
  static constexpr bool permutes = true;
};

template <class Method, class T = typename Method::Scalar>
struct SolvePlan : LinearSystems<Method, Steps> {
  SolvePlan(const SolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>(
            {problem.batch, problem.a, problem.b, problem.x, problem.info, true}, memory) {}
};

template <class Method>
SHOAL_KERNEL(Method)
solve_kernel(Grid grid, SolvePlan<Method> plan) {
  const Group group = grid.group();
  const int n = plan.matrices.rows();
  plan.load(grid, group, Part::all);
  finish_loads();

  Verdict verdict = plan.matrices.bring_into_range();
  const int first_zero = Method::lu(plan.matrices.own(), n, n, NotWanted(), plan.own_origins());
  if (verdict.info == 0) verdict.info = first_zero;
  plan.accept_factors(verdict);

  plan.solve(grid, group, [](const auto& column) {
    column.forward(true);
    column.backward(false);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveProblem<T>& problem) {
  return with_method(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveProblem)

}  // namespace shoal::detail::cuda
