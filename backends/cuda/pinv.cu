#include <shoal/backends/cuda/crew/pseudo_inverse.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T>
struct PinvPlan : CrewPlan {
  PseudoInverse<T> inverse;
  MatrixBatch<T> x;
  MatrixBatch<int> info;

  PinvPlan(const PinvProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        inverse(problem.a, problem.rule, crews, memory),
        x(problem.x),
        info(problem.info) {}
};

template <class T>
SHOAL_CREW_KERNEL pinv_kernel(Grid grid, SHOAL_PLAN PinvPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const auto outcome = plan.inverse.factor(crew, group);
  report(crew, group, plan.info, outcome.info);

  const Matrix<T> x = own_matrix(crew, group, plan.x);
  plan.inverse.finish(crew, plan.inverse.left(crew).transposed(), [&](int i, int j, T entry) {
    if (i >= x.rows) return;
    x(i, j) = outcome.info == 0 ? times_power_of_two(entry, outcome.exponent) : not_a_number<T>();
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const PinvProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  return launch_crews(queue, PseudoInverse<T>::name, pinv_kernel<T>, problem,
                      crew_shape<T>(Orthogonal::svd, problem.a.rows, problem.a.cols));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, PinvProblem)

}  // namespace shoal::detail::cuda
