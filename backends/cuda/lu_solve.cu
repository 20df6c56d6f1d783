#include <shoal/backends/cuda/block/linear_systems.cuh>
#include <shoal/backends/cuda/choose_method.cuh>

namespace shoal::detail::cuda {
namespace {

struct Steps : SolveSteps {
  static constexpr bool permutes = true;
};

template <class T>
SolveOperands<T> operands_of(const LuSolveProblem<T>& problem) {
  const MatrixBatch<const T>& factors = problem.factors;
  return {.batch = problem.batch,
          .a = factors.with(with_op<const T>(problem.op, factors)),
          .b = problem.b,
          .x = problem.x,
          .shares_matrix = factors.member_stride() == 0 && problem.pivots.member_stride() == 0,
          .permutes_last = problem.op != Op::plain};
}

template <class Method, class T = typename Method::Scalar>
struct LuSolvePlan : LinearSystems<Method, Steps> {
  MatrixBatch<const int> pivots;
  Tile<int> loaded_pivots;
  int pivot_base;
  bool transposed;

  LuSolvePlan(const LuSolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>(operands_of(problem), memory),
        pivots(problem.pivots),
        loaded_pivots(row_numbers<Method>(memory, this->matrices().members())),
        pivot_base(problem.pivot_base),
        transposed(problem.op != Op::plain) {}
};

/// The row that ends at `position` after these exchanges.
SHOAL_DEVICE int origin_of(int position, const int* pivots, int steps, int base) {
#pragma unroll 4
  for (int step = steps - 1; step >= 0; --step) {
    const int other = pivots[step] - base;
    if (position == step || position == other) position = step + other - position;
  }
  return position;
}

template <class Method>
SHOAL_KERNEL(Method)
lu_solve_kernel(Grid grid, SHOAL_PLAN LuSolvePlan<Method> plan) {
  using Team = typename Method::Team;
  const BlockGroup group = grid.group();
  const int n = plan.matrices().rows();
  const int matrices = smaller(group.size, plan.matrices().members());
  plan.load(group, Part::all);
  const int* const first_pivot = group.start_of(plan.pivots);
  for_each_row_number<Method>(matrices, n, [&](int member, int k) {
    start_copy<1>(plan.loaded_pivots.vector(member) + k,
                  first_pivot + member * plan.pivots.member_stride() + k * plan.pivots.row_stride);
  });
  finish_loads();

  // A pivot that names no row flags its system.
  const int count = Team::number() < matrices ? n : 0;
  const int* const pivots = plan.loaded_pivots.vector(Team::number());
  const int base = plan.pivot_base;
  const int stray = first_where<Team, Method::order>(
      count, [&](int k) { return pivots[k] < base || pivots[k] >= base + n; });
  for_own_indices<Team, Method::order>(count, [&](int i) {
    plan.own_origins()[i] = stray != 0 ? i : origin_of(i, pivots, n, base);
  });

  plan.solve(group, {stray, 0}, [&](const auto& factors, const auto& solve) {
    solve(Forward(), factors, !plan.transposed);
    solve(Backward(), factors, plan.transposed);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuSolveProblem<T>& problem) {
  return with_method<Family::no_pivoting>(problem.factors, [&]<class Method>(Method) {
    return launch_method<Method>(queue, lu_solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuSolveProblem)

}  // namespace shoal::detail::cuda
