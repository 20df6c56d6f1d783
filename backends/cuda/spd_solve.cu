#include <shoal/backends/cuda/block/linear_systems.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

struct Steps : SolveSteps {
  static constexpr bool screens = true;
};

template <class Method, class T = typename Method::Scalar>
struct SpdSolvePlan : LinearSystems<Method, Steps> {
  SpdSolvePlan(const SpdSolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>({problem.batch, problem.a, problem.b, problem.x, problem.info},
                                     memory) {}
};

template <class Method>
SHOAL_KERNEL(Method)
spd_solve_kernel(Grid grid, SHOAL_PLAN SpdSolvePlan<Method> plan) {
  const BlockGroup group = grid.group();
  plan.load(group, Part::lower);
  finish_loads();

  plan.solve(group, {plan.matrices().cholesky(group), 0}, [](const auto& l, const auto& solve) {
    solve(Forward(), l, false);
    solve(Backward(), l.adjoint(), false);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem) {
  return with_method<Family::no_pivoting>(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, spd_solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SpdSolveProblem)

}  // namespace shoal::detail::cuda
