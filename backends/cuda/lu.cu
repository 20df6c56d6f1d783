#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct LuPlan : Matrices<Method> {
  typename Matrices<Method>::Output factors;
  Tile<int> found_pivots;
  MatrixBatch<int> pivots;
  MatrixBatch<int> info;
  int pivot_base;

  LuPlan(const LuProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, memory),
        factors(this->output(problem.factors)),
        found_pivots(row_numbers<Method>(memory)),
        pivots(problem.pivots),
        info(problem.info),
        pivot_base(problem.pivot_base) {}
};

template <class Method>
SHOAL_KERNEL(Method)
lu_kernel(Grid grid, SHOAL_PLAN LuPlan<Method> plan) {
  using Team = typename Method::Team;
  const BlockGroup group = grid.group();
  const int steps = smaller(plan.rows(), plan.cols());
  plan.load(group);
  finish_loads();

  int* const pivots = plan.found_pivots.vector(Team::number());
  const bool is_finite = plan.largest_entry().is_finite();
  const int first_zero = plan.lu(pivots, NotWanted());
  plan.fill_with_nan_if(!is_finite);
  if (!is_finite) for_own_indices<Team, Method::order>(steps, [&](int k) { pivots[k] = k; });
  plan.report(plan.info, group, is_finite ? first_zero : info_not_finite);

  plan.store(plan.factors, group);
  int* const first_pivot = group.start_of(plan.pivots);
  for_each_row_number<Method>(group.size, steps, [&](int member, int k) {
    first_pivot[member * plan.pivots.member_stride() + k * plan.pivots.row_stride] =
        plan.found_pivots.vector(member)[k] + plan.pivot_base;
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuProblem<T>& problem) {
  return with_method<Family::pivoting>(
      problem.a, [&]<class Method>(Method) -> std::optional<Kernel> {
        // In the batch layout, such a block would write half of each 32-byte sector of memory.
        if constexpr (Method::is_blocked && Method::members == 2 && sizeof(T) == 8) {
          using Doubled = typename Method::Doubled;
          if (is_interleaved(problem.factors)) {
            if (const auto kernel = launch_method<Doubled>(queue, lu_kernel<Doubled>, problem))
              return kernel;
          }
        }
        return launch_method<Method>(queue, lu_kernel<Method>, problem);
      });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuProblem)

}  // namespace shoal::detail::cuda
