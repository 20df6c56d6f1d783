#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct InvPlan : Matrices<Method> {
  typename Matrices<Method>::Output inverses;
  Tile<int> origins;
  MatrixBatch<int> info;

  InvPlan(const InvProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        inverses(this->output(problem.x)),
        origins(row_numbers<Method>(memory)),
        info(problem.info) {}
};

template <class Method>
SHOAL_KERNEL(Method)
inv_kernel(Grid grid, SHOAL_PLAN InvPlan<Method> plan) {
  const BlockGroup group = grid.group();
  plan.load(group);
  finish_loads();

  const Verdict screened = plan.bring_into_range(group);
  const int first_zero = Method::invert(plan.own(), plan.rows(), screened.exponent,
                                        plan.origins.vector(Method::Team::number()));
  const int info = screened.info != 0 ? screened.info : first_zero;
  plan.fill_with_nan_if(info != 0);
  plan.report(plan.info, group, info);
  plan.store(plan.inverses, group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const InvProblem<T>& problem) {
  return with_method<Family::inverse>(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, inv_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, InvProblem)

}  // namespace shoal::detail::cuda
