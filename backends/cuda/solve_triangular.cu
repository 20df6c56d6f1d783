#include <shoal/backends/cuda/block/linear_systems.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct SolveTriangularPlan : LinearSystems<Method, SolveSteps> {
  Sweeps sweeps;

  SolveTriangularPlan(const SolveTriangularProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, SolveSteps>({problem.batch, problem.l, problem.b, problem.x}, memory),
        sweeps(problem.sweeps) {}
};

template <class Method>
SHOAL_KERNEL(Method)
solve_triangular_kernel(Grid grid, SHOAL_PLAN SolveTriangularPlan<Method> plan) {
  const BlockGroup group = grid.group();
  const Sweeps sweeps = plan.sweeps;
  plan.load(group, sweeps.part());
  finish_loads();

  plan.solve(group, {}, [&](const auto& l, const auto& solve) {
    if (sweeps.forward) solve(Forward(), l, sweeps.unit_diagonal);
    if (sweeps.backward) solve(Backward(), l.adjoint(), sweeps.unit_diagonal);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem) {
  return with_method<Family::no_pivoting>(problem.l, [&]<class Method>(Method) {
    return launch_method<Method>(queue, solve_triangular_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveTriangularProblem)

}  // namespace shoal::detail::cuda
