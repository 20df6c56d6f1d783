#include <shoal/backends/cuda/block/linear_systems.cuh>

namespace shoal::detail::cuda {
namespace {

struct Steps : SolveSteps {
  static constexpr bool screens = true;
};

template <class Method, class T = typename Method::Scalar>
struct SpdSolvePlan : LinearSystems<Method, Steps> {
  SpdSolvePlan(const SpdSolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>(
            {problem.batch, problem.a, problem.b, problem.x, problem.info, true}, memory) {}
};

template <class Method>
SHOAL_KERNEL(Method)
spd_solve_kernel(Grid grid, SpdSolvePlan<Method> plan) {
  const Group group = grid.group();
  plan.load(grid, group, Part::lower);
  finish_loads();

  plan.accept_factors({plan.matrices.cholesky(group), 0});
  plan.solve(grid, group, [](const auto& column) {
    column.forward(false);
    column.backward_adjoint(false);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem) {
  return with_method(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, spd_solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SpdSolveProblem)

}  // namespace shoal::detail::cuda
