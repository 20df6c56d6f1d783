#include <shoal/backends/cuda/block/linear_system.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/warp/cholesky.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Size, class T = typename Size::Scalar>
__global__ __launch_bounds__(Size::threads, Size::resident_blocks) void spd_solve_kernel(
    Grid grid, SpdSolveProblem<T> problem, Walk a_walk) {
  constexpr int order = Size::order;
  __shared__ Tile<Size> tile;
  __shared__ PublishedColumns<T, order> published[Size::matrices];
  const Group group = grid.group();
  const int member = Lanes<order>::member();
  const int i = Lanes<order>::rank();
  const int n = static_cast<int>(problem.a.rows);

  tile.load(problem.a, group, a_walk, Part::lower);
  __syncthreads();
  const int factor_info = factor_cholesky(tile.row(member, i), n, published[member]);
  __syncwarp();

  const Substitution<T, order> substitution(tile.row(member, 0), tile.pitch, n,
                                            {.forward = true, .backward = true});
  for (int round = 0; round < group.size; round += Size::matrices) {
    const int system = round + member;
    const bool b_is_finite = solve_columns(substitution, problem.b, problem.x, group, system);
    const int info = b_is_finite ? factor_info : info_not_finite;
    // Afterwards, because B's last column can still flag the system.
    for (Index column = 0; info != 0 && column < problem.x.cols; ++column) {
      own_entry<order>(problem.x, group, system, column).store(0, not_a_number<T>());
    }
    Line{system, i, true}.in(problem.info, group).store(0, info);
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem) {
  return with_size_class<T>(queue, problem.a.rows, "one row per lane", [&]<class Size>(Size) {
    launch_groups<Size>(queue, spd_solve_kernel<Size>,
                        capacity_for_solve<Size>(problem.batch, problem.a), problem,
                        walk_for(problem.a));
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SpdSolveProblem)

}  // namespace shoal::detail::cuda
