#include <shoal/backends/cuda/block/matrices.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct CholeskyPlan : Matrices<Method> {
  Transfer<T> factors;
  MatrixBatch<int> info;
  Part written;

  CholeskyPlan(const CholeskyProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        factors(this->transfer_to(problem.l)),
        info(problem.info),
        written(problem.written) {}
};

template <class Method>
SHOAL_KERNEL(Method)
cholesky_kernel(Grid grid, CholeskyPlan<Method> plan) {
  const Group group = grid.group();
  // A single team overwrites the whole of its matrix, and a block only the panels.
  plan.load(group, Part::lower, Method::members == 1 && plan.written == Part::all);
  finish_loads();

  const int info = plan.cholesky(group);
  if (info != 0) plan.fill_with_nan();
  plan.report(plan.info, group, info);
  __syncthreads();
  plan.factors.store(group, plan.written);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem) {
  return with_method(problem.a, [&]<class Method>(Method) {
    return launch_method<Method>(queue, cholesky_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CholeskyProblem)

}  // namespace shoal::detail::cuda
