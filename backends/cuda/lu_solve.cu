#include <shoal/backends/cuda/block/linear_systems.cuh>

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
  Transfer<const int> pivots;
  bool transposed;

  LuSolvePlan(const LuSolveProblem<T>& problem, SharedMemory& memory)
      : LinearSystems<Method, Steps>(operands_of(problem), memory),
        pivots(problem.pivots, row_numbers<Method>(memory),
               {Method::members, this->matrices.rows(), 1}, Method::threads),
        transposed(problem.op != Op::plain) {}
};

template <class Method>
SHOAL_KERNEL(Method)
lu_solve_kernel(Grid grid, LuSolvePlan<Method> plan) {
  using Team = typename Method::Team;
  const Group group = grid.group();
  const int n = plan.matrices.rows();
  plan.load(grid, group, Part::all);
  plan.pivots.load(group);
  finish_loads();

  // A pivot that names no row flags its system.
  const int* const pivots = plan.pivots.tile.vector(Team::number());
  int stray = 0;
  for (int i = Team::rank(); i < n; i += Team::size) stray |= pivots[i] < 0 || pivots[i] >= n;
  stray = Team::largest(stray);
  for (int i = Team::rank(); plan.has_own_matrix() && i < n; i += Team::size) {
    plan.own_origins()[i] = stray != 0 ? i : origin_of(i, pivots, n);
  }
  plan.accept_factors({stray, 0});

  plan.solve(grid, group, [&](const auto& column) {
    column.forward(!plan.transposed);
    column.backward(plan.transposed);
  });
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuSolveProblem<T>& problem) {
  return with_method(problem.factors, [&]<class Method>(Method) {
    return launch_method<Method>(queue, lu_solve_kernel<Method>, problem);
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuSolveProblem)

}  // namespace shoal::detail::cuda
