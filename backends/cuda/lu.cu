#include <shoal/backends/cuda/block/matrices.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct LuPlan : Matrices<Method> {
  Transfer<T> factors;
  Transfer<int> pivots;
  MatrixBatch<int> info;

  LuPlan(const LuProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        factors(this->transfer_to(problem.factors)),
        pivots(problem.pivots, row_numbers<Method>(memory),
               {Method::members, static_cast<int>(problem.pivots.rows), 1}, Method::threads),
        info(problem.info) {}
};

template <class Method>
SHOAL_KERNEL(Method)
lu_kernel(Grid grid, LuPlan<Method> plan) {
  using Team = typename Method::Team;
  const Group group = grid.group();
  plan.load(group);
  finish_loads();

  int* const pivots = plan.pivots.tile.vector(Team::number());
  const bool is_finite = plan.largest_entry().is_finite();
  const int first_zero = Method::lu(plan.own(), plan.rows(), plan.cols(), pivots, NotWanted());
  if (!is_finite) {
    plan.fill_with_nan();
    for (int k = Team::rank(); k < Method::order; k += Team::size) pivots[k] = k;
  }
  plan.report(plan.info, group, is_finite ? first_zero : info_not_finite);
  __syncthreads();
  plan.factors.store(group);
  plan.pivots.store(group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuProblem<T>& problem) {
  return with_method(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, lu_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuProblem)

}  // namespace shoal::detail::cuda
