#include <shoal/backends/cuda/gemv.hpp>

#include <shoal/backends/cuda/block/transfer.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/tuning.hpp>

namespace shoal::detail::cuda {
namespace {

/// A block stages whole rows of some matrices, and their vectors. A thread then sums each row, so
/// the order of the sum owes nothing to layout or alignment.
template <class T>
struct GemvPlan {
  Box box;
  int member_bits;
  int row_bits;
  /// Whether neighbouring threads take neighbouring members, and not rows.
  bool members_first;
  Transfer<const T> a;
  Transfer<const T> x;
  MatrixBatch<T> y;
  T alpha;
  T beta;

  GemvPlan(const GemmProblem<T>& problem, SharedMemory& memory)
      : box(box_for(problem)),
        member_bits(bits_for(box.members)),
        row_bits(bits_for(box.rows)),
        members_first(is_interleaved(problem.c)),
        a(problem.a, memory.tile<T>(box.members, box.rows, odd_packets<T>(box.cols)), box,
          streaming_threads),
        x(problem.b, memory.tile<T>(box.members, box.cols, 1), {box.members, box.cols, 1},
          streaming_threads),
        y(problem.c),
        alpha(problem.alpha),
        beta(problem.beta) {}

 private:
  static Box box_for(const GemmProblem<T>& problem) {
    const int cols = static_cast<int>(problem.a.cols);
    const int lines =
        larger(1, streaming_tile_bytes / int{sizeof(T)} >> bits_for(larger(cols, packet_size<T>)));
    // Enough neighbouring members to fill a cache line, where they lie side by side.
    const int least_members =
        is_interleaved(problem.a) ? larger(1, smaller<int>(128 / sizeof(T), lines / 4)) : 1;
    const int rows = static_cast<int>(smaller<Index>(problem.a.rows, lines / least_members));
    const int members = smaller(lines >> bits_for(rows), streaming_threads);
    // A small batch spreads over more blocks, which shortens the call.
    return {smaller(members, larger(least_members, 1 << bits_for(problem.batch.extents[0] / 128))),
            rows, cols};
  }
};

template <class T>
SHOAL_DEVICE T sum_of_products(const T* row, const T* x, int count) {
  constexpr int width = packet_size<T>;
  T sums[width] = {};
  int k = 0;
#pragma unroll 4
  for (; k + width <= count; k += width) {
    const auto left = read_packet<width>(row + k);
    const auto right = read_packet<width>(x + k);
    SHOAL_UNROLL
    for (int lane = 0; lane < width; ++lane)
      add_product(sums[lane], left.values[lane], right.values[lane]);
  }
  SHOAL_UNROLL
  for (int lane = 1; lane < width; ++lane) {
    if (k + lane <= count) add_product(sums[lane], row[k + lane - 1], x[k + lane - 1]);
    sums[0] += sums[lane];
  }
  return sums[0];
}

template <class T>
__global__ __launch_bounds__(streaming_threads) void gemv_kernel(Grid grid, GemvPlan<T> plan) {
  const Group group = grid.group();
  const Index first_row = Index{grid.part()} * plan.box.rows;
  const Matrix<T> y = plan.y.at(group.first).block(first_row, 0, plan.box.rows, 1);
  const Box box{group.size, static_cast<int>(y.rows), plan.box.cols};
  plan.a.load(&plan.a.operand.at(group.first)(first_row, 0), box);
  plan.x.load(group);
  finish_loads();

  const int fast_bits = plan.members_first ? plan.member_bits : plan.row_bits;
  for (int item = threadIdx.x; item < 1 << (plan.member_bits + plan.row_bits);
       item += streaming_threads) {
    const int fast = item & ((1 << fast_bits) - 1);
    const int slow = item >> fast_bits;
    const int member = plan.members_first ? fast : slow;
    const int i = plan.members_first ? slow : fast;
    if (member >= box.members || i >= box.rows) continue;
    T& result = y.data[member * plan.y.member_stride() + i * y.row_stride];
    T entry = plan.alpha * sum_of_products(plan.a.tile.matrix(member).row(i),
                                           plan.x.tile.vector(member), box.cols);
    if (plan.beta != T(0)) add_product(entry, plan.beta, result);
    result = entry;
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_gemv(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.cols > streaming_tile_bytes / Index{sizeof(T)}) return std::nullopt;
  SharedMemory memory;
  const GemvPlan<T> plan(problem, memory);
  const Index parts = divide_rounding_up(problem.a.rows, plan.box.rows);
  if (parts > max_blocks) return std::nullopt;
  return launch(queue, problem.label, gemv_kernel<T>,
                {"thread per row", streaming_threads, memory.bytes()},
                {problem.batch, plan.box.members, static_cast<unsigned>(parts)}, plan);
}

SHOAL_INSTANTIATE(try_gemv)

}  // namespace shoal::detail::cuda
