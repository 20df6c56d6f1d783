#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {
namespace {

/// The column of B that this thread multiplies by, with zeros for padding.
template <class Size, class T>
__device__ __forceinline__ void load_column(T (&column)[Size::order], const Line& own,
                                            const MatrixBatch<const T>& b, const Group& group,
                                            bool coalesces, Walk b_walk, Tile<Size>& tile) {
  if (coalesces) {
    const GlobalLine<const T> source = own.in(b, group);
    SHOAL_UNROLL
    for (int p = 0; p < Size::order; ++p) column[p] = source.load(p);
    return;
  }
  tile.load(b, group, b_walk);
  __syncthreads();
  SHOAL_UNROLL
  for (int p = 0; p < Size::order; ++p) column[p] = tile.entry(own, p);
  __syncthreads();
}

/// Each thread makes one column of C: its column of B stays in registers while the rows of A pass
/// by in shared memory.
template <class Size, class T = typename Size::Scalar>
__global__ __launch_bounds__(Size::threads, Size::resident_blocks) void gemm_kernel(
    Grid grid, GemmProblem<T> problem, Walk a_walk, Walk b_walk, Walk c_walk) {
  constexpr int order = Size::order;
  constexpr int rows_at_once = 4;  // Independent sums hide the latency of a multiply-add.
  __shared__ Tile<Size> tile;
  const Group group = grid.group();
  const Line own = line_of_thread<Size>(c_walk);

  T b_column[order];
  load_column(b_column, own, problem.b, group, b_walk == c_walk, b_walk, tile);
  tile.load(problem.a, group, a_walk);
  __syncthreads();

  const GlobalLine<T> c_column = own.in(problem.c, group);
  for (int first_row = 0; first_row < problem.c.rows; first_row += rows_at_once) {
    T entries[rows_at_once];
    SHOAL_UNROLL
    for (int r = 0; r < rows_at_once; ++r) {
      T a_row[order];
      read_packets(a_row, tile.row(own.member, first_row + r));
      T sum(0);
      SHOAL_UNROLL
      for (int p = 0; p < order; ++p) add_product(sum, a_row[p], b_column[p]);
      entries[r] = problem.alpha * sum;
    }
    if (problem.beta != T(0)) {
      SHOAL_UNROLL
      for (int r = 0; r < rows_at_once; ++r) {
        add_product(entries[r], problem.beta, c_column.load(first_row + r));
      }
    }
    SHOAL_UNROLL
    for (int r = 0; r < rows_at_once; ++r) c_column.store(first_row + r, entries[r]);
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemmProblem<T>& problem) {
  const GemmProblem<T> by_rows = problem.row_major();
  const Walk c_walk = walk_for(by_rows.c) == Walk::members ? Walk::members : Walk::columns;
  return with_size_class<T>(queue, by_rows.largest_extent(), "one column per thread",
                            [&]<class Size>(Size) {
                              launch_groups<Size>(queue, gemm_kernel<Size>, Size::matrices, by_rows,
                                                  walk_for(by_rows.a), walk_for(by_rows.b), c_walk);
                            });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GemmProblem)

}  // namespace shoal::detail::cuda
