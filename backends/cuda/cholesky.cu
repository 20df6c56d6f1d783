#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/warp/cholesky.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Size, class T = typename Size::Scalar>
__global__ __launch_bounds__(Size::threads,
                             Size::resident_blocks) void cholesky_kernel(Grid grid,
                                                                         CholeskyProblem<T> problem,
                                                                         Walk a_walk, Walk l_walk) {
  constexpr int order = Size::order;
  __shared__ Tile<Size> tile;
  __shared__ PublishedColumns<T, order> published[Size::matrices];
  const Group group = grid.group();
  const int member = Lanes<order>::member();
  const int i = Lanes<order>::rank();

  tile.load(problem.a, group, a_walk, Part::lower);
  __syncthreads();
  const int info =
      factor_cholesky(tile.row(member, i), static_cast<int>(problem.a.rows), published[member]);
  __syncthreads();
  tile.store(problem.l, group, l_walk, problem.written);
  Line{member, i, true}.in(problem.info, group).store(0, info);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem) {
  return with_size_class<T>(queue, problem.a.rows, "one row per lane", [&]<class Size>(Size) {
    launch_groups<Size>(queue, cholesky_kernel<Size>, Size::matrices, problem, walk_for(problem.a),
                        walk_for(problem.l));
  });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CholeskyProblem)

}  // namespace shoal::detail::cuda
