#include <shoal/backends/cuda/block/matrices.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct InvPlan : Matrices<Method> {
  Transfer<T> inverses;
  Tile<int> origins;
  MatrixBatch<int> info;

  InvPlan(const InvProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        inverses(this->transfer_to(problem.x)),
        origins(row_numbers<Method>(memory)),
        info(problem.info) {}
};

template <class Method>
SHOAL_KERNEL(Method)
inv_kernel(Grid grid, InvPlan<Method> plan) {
  const Group group = grid.group();
  plan.load(group);
  finish_loads();

  const Verdict screened = plan.bring_into_range();
  const int first_zero = Method::invert(plan.own(), plan.rows(), screened.exponent,
                                        plan.origins.vector(Method::Team::number()));
  const int info = screened.info != 0 ? screened.info : first_zero;
  if (info != 0) plan.fill_with_nan();
  plan.report(plan.info, group, info);
  __syncthreads();
  plan.inverses.store(group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const InvProblem<T>& problem) {
  return with_method(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, inv_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, InvProblem)

}  // namespace shoal::detail::cuda
