#include <shoal/backends/cuda/block/linear_system.cuh>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Size, class T = typename Size::Scalar>
__global__ __launch_bounds__(Size::threads, Size::resident_blocks) void solve_triangular_kernel(
    Grid grid, SolveTriangularProblem<T> problem, Walk l_walk) {
  constexpr int order = Size::order;
  __shared__ Tile<Size> tile;
  const Group group = grid.group();
  const int member = Lanes<order>::member();

  tile.load(problem.l, group, l_walk, problem.sweeps.part());
  __syncthreads();
  const Substitution<T, order> substitution(tile.row(member, 0), tile.pitch,
                                            static_cast<int>(problem.l.rows), problem.sweeps);
  for (int round = 0; round < group.size; round += Size::matrices) {
    solve_columns(substitution, problem.b, problem.x, group, round + member);
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem) {
  return with_size_class<T>(queue, problem.l.rows, "one row per lane", [&]<class Size>(Size) {
    const auto spread = problem.spread_over(blocks_that_fill_a_device * Size::matrices);
    launch_groups<Size>(queue, solve_triangular_kernel<Size>,
                        capacity_for_solve<Size>(spread.batch, spread.l), spread,
                        walk_for(spread.l));
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveTriangularProblem)

}  // namespace shoal::detail::cuda
