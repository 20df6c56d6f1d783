#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct CholeskyPlan : Matrices<Method> {
  typename Matrices<Method>::Output factors;
  MatrixBatch<int> info;
  Part written;

  CholeskyPlan(const CholeskyProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        factors(this->output(problem.l)),
        info(problem.info),
        written(problem.written) {}
};

template <class Method>
SHOAL_KERNEL(Method)
cholesky_kernel(Grid grid, SHOAL_PLAN CholeskyPlan<Method> plan) {
  const BlockGroup group = grid.group();
  plan.load(group, Part::lower, Method::is_blocked && plan.written == Part::all);
  finish_loads();

  const int info = plan.cholesky(group);
  plan.fill_with_nan_if(info != 0);
  plan.report(plan.info, group, info);
  plan.store(plan.factors, group, plan.written);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem) {
  return with_method<Family::no_pivoting>(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, cholesky_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CholeskyProblem)

}  // namespace shoal::detail::cuda
