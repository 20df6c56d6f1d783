#include <shoal/backends/cuda/crew/entries.cuh>
#include <shoal/backends/cuda/crew/householder.cuh>
#include <shoal/backends/cuda/crew/launch.cuh>
#include <shoal/backends/cuda/crew/staging.cuh>

namespace shoal::detail::cuda {
namespace {

template <class T>
MatrixBatch<const T> conjugated_if(bool condition, const MatrixBatch<const T>& operand) {
  return condition ? operand.adjoint().transposed() : operand;
}

/// The columns that a block takes of each system. That is about as many as there are reflectors,
/// which it loads anew, unless the two would not fit on chip.
template <class T>
Index columns_of_block(const ApplyQProblem<T>& problem) {
  const Index room = apply_q_block_bytes / (problem.x.rows * Index{sizeof(T)});
  return smaller(problem.x.cols, smaller(room, larger<Index>(problem.x.rows, 16)));
}

template <class T>
struct ApplyQPlan : CrewPlan {
  bool adjoint;
  Index width;
  Index parts;
  Staged<const T> reflectors;
  Staged<const T> tau;
  Staged<const T> b;
  Staged<T> x;
  Tile<T> v;

  ApplyQPlan(const ApplyQProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        adjoint(problem.product.adjoint),
        width(columns_of_block(problem)),
        parts(divide_rounding_up(problem.x.cols, width)),
        reflectors(conjugated_if(problem.product.conjugated, problem.factors),
                   crew_matrices<T>(memory, crews, problem.x.rows, problem.tau.rows), crews,
                   problem.tau.rows),
        tau(conjugated_if(adjoint != problem.product.conjugated, problem.tau),
            crew_vectors<T>(memory, crews, problem.tau.rows), crews),
        b(problem.b, crew_matrices<T>(memory, crews, problem.x.rows, width), crews, width),
        x(problem.x, b.tile(), crews, width),
        v(aligned_crew_vectors<T>(memory, crews, problem.x.rows)) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    return {batch, shape.members, static_cast<unsigned>(parts)};
  }
};

template <class T>
SHOAL_CREW_KERNEL apply_q_kernel(Grid grid, SHOAL_PLAN ApplyQPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const Index first_col = group.part * plan.width;
  plan.reflectors.load(group);
  plan.tau.load(group);
  plan.b.load(group, Part::all, first_col);
  finish_loads();

  const StridedMatrix<T> reflectors = plan.reflectors.own(crew);
  const StridedMatrix<T> x = plan.x.own(crew, first_col);
  T* const v = plan.v.vector(crew.number);
  const Verdict verdict = bring_into_range(crew, x);
#pragma unroll 1
  for (int step = 0; step < reflectors.cols; ++step) {
    const int k = plan.adjoint ? step : reflectors.cols - 1 - step;
    const T tau = plan.tau.own(crew)(k, 0);
    crew.for_own(k, x.rows,
                 [&](int i) { write_entry(v + i - k, i == k ? T(1) : reflectors(i, k)); });
    crew.sync();
    reflect(crew, v, tau, x.from(k, 0));
  }
  scale(crew, x, verdict.exponent);
  __syncthreads();
  plan.x.store(group, first_col);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const ApplyQProblem<T>& problem) {
  if (!suits_crews(problem.factors) || problem.x.cols > max_blocks) return std::nullopt;
  return launch_crews(queue, reflectors_by_crews, apply_q_kernel<T>, problem,
                      crew_shape<T>(Orthogonal::qr, problem.x.rows,
                                    larger(problem.tau.rows, columns_of_block(problem))));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, ApplyQProblem)

}  // namespace shoal::detail::cuda
