#include <shoal/backends/cuda/crew/pseudo_inverse.cuh>
#include <shoal/backends/cuda/tuning.hpp>

namespace shoal::detail::cuda {
namespace {

/// The right-hand sides pass by the factors `width` at a time. If the systems share their matrix, a
/// crew takes one of them in each of several rounds.
template <class T>
struct LstsqPlan : CrewPlan {
  PseudoInverse<T> inverse;
  bool shares_matrix;
  int width;
  Staged<const T> conjugate_b;
  Tile<T> projections;
  /// The size of the largest entry in each column of B.
  Tile<SizeKey<RealOf<T>>> sizes;
  MatrixBatch<T> x;
  MatrixBatch<int> rank;
  MatrixBatch<int> info;

  LstsqPlan(const LstsqProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        inverse(problem.a, problem.rule, crews, memory),
        shares_matrix(problem.a.member_stride() == 0),
        width(memory.is_scarce() ? 1 : lstsq_columns_at_once(crews, problem.b.cols)),
        conjugate_b(problem.b.adjoint().transposed(),
                    crew_matrices<T>(memory, crews, problem.b.rows, width), crews, width),
        projections(crew_matrices<T>(memory, crews, inverse.order(), width)),
        sizes(crew_vectors<SizeKey<RealOf<T>>>(memory, crews, width)),
        x(problem.x),
        rank(problem.rank),
        info(problem.info) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    const int rounds =
        shares_matrix ? rounds_for_shared_matrix(batch.group_count(shape.members)) : 1;
    return {batch, rounds * shape.members};
  }
};

/// Scales each column's largest entry to near one, and notes its size before. Returns whether all
/// are finite.
template <class T>
SHOAL_DEVICE bool normalise_columns(const Crew& crew, const StridedMatrix<T>& b,
                                    SizeKey<RealOf<T>>* sizes) {
  crew.for_own(0, b.cols, [&](int j) {
    int key = 0;
#pragma unroll 4
    for (int i = 0; i < b.rows; ++i) key = larger(key, size_key(b(i, j)));
    sizes[j] = {key};
  });
  crew.sync();
  int key = 0;
  crew.in_warp().for_own(0, b.cols, [&](int j) { key = larger(key, sizes[j].key); });
  crew.for_own_entries(b.rows, b.cols,
                       [&](int i, int j) { b.set(i, j, b(i, j) * sizes[j].normaliser()); });
  crew.sync();
  return SizeKey<RealOf<T>>{crew.largest(key)}.is_finite();
}

template <class T>
SHOAL_DEVICE void solve_round(const LstsqPlan<T>& plan, const Crew& crew, const BlockGroup& round,
                              typename PseudoInverse<T>::Outcome outcome) {
  const Matrix<T> x = own_matrix(crew, round, plan.x);
  SizeKey<RealOf<T>>* const sizes = plan.sizes.vector(crew.number);
#pragma unroll 1
  for (Index first = 0; first < plan.x.cols; first += plan.width) {
    plan.conjugate_b.load(round, Part::all, first);
    finish_loads();
    const StridedMatrix<T> b = plan.conjugate_b.own(crew, first);
    if (!normalise_columns(crew, b, sizes)) outcome.info = info_not_finite;

    const StridedMatrix<T> c = own_matrix(crew, plan.projections, plan.inverse.order(), b.cols);
    multiply(crew, plan.inverse.left(crew).transposed(), b,
             [&](int i, int j, T entry) { c.set(i, j, entry); });
    crew.sync();
    plan.inverse.finish(crew, c, [&](int i, int j, T entry) {
      if (i >= x.rows) return;
      x(i, first + j) =
          times_power_of_two(entry, outcome.exponent - sizes[j].normalising_exponent());
    });
    __syncthreads();
  }

#pragma unroll 1
  for (Index j = 0; outcome.info != 0 && j < x.cols; ++j) {
    crew.for_own(0, static_cast<int>(x.rows), [&](int i) { x(i, j) = not_a_number<T>(); });
  }
  report(crew, round, plan.rank, outcome.info == 0 ? outcome.rank : 0);
  report(crew, round, plan.info, outcome.info);
}

template <class T>
SHOAL_CREW_KERNEL lstsq_kernel(Grid grid, SHOAL_PLAN LstsqPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const int members = plan.shape.members;
  const auto outcome = plan.inverse.factor(crew, group.some(0, members));
#pragma unroll 1
  for (int first = 0; first < group.size; first += members) {
    solve_round(plan, crew, group.some(first, members), outcome);
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LstsqProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  return launch_crews(queue, PseudoInverse<T>::name, lstsq_kernel<T>, problem,
                      crew_shape<T>(Orthogonal::svd, problem.a.rows, problem.a.cols));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LstsqProblem)

}  // namespace shoal::detail::cuda
