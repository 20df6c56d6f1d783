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
  /// Whether the matrices are read once, outgrow the L2 cache and dwarf the vectors.
  bool is_large;
  int threads;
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
  Epilogue<T> epilogue;

  GemvPlan(const GemmProblem<T>& problem, SharedMemory& memory)
      : is_large(only_crowds_the_cache(problem.a, problem.batch)),
        threads(is_large ? large_gemv_threads : streaming_threads),
        box(box_for(problem)),
        member_bits(bits_for(box.members)),
        row_bits(bits_for(box.rows)),
        members_first(is_interleaved(problem.c)),
        a(problem.a, memory.tile<T>(box.members, box.rows, pitch_for(box.cols)), box, threads),
        x(problem.b, memory.tile<T>(box.members, box.cols, 1), {box.members, box.cols, 1}, threads),
        y(problem.c),
        alpha(problem.alpha),
        beta(problem.beta),
        epilogue(problem.epilogue) {}

  [[nodiscard]] Grid grid(const BatchShape& batch) const {
    return {batch, box.members, static_cast<unsigned>(divide_rounding_up(y.rows, box.rows))};
  }

  /// Long rows may go past the L1 cache, so they are padded by a whole sector and none is fetched
  /// twice.
  static SHOAL_INLINE bool is_long(int cols) { return cols * sizeof(T) >= 512; }

  SHOAL_DEVICE void load_matrices(const T* corner, const Box& part) const {
    if (is_large) {
      a.template load<Route::once>(corner, part);
    } else if (is_long(part.cols)) {
      a.template load<Route::direct>(corner, part);
    } else {
      a.template load<Route::cached>(corner, part);
    }
  }

 private:
  static bool only_crowds_the_cache(const MatrixBatch<const T>& a, const BatchShape& batch) {
    for (int d = 0; d < max_batch_rank; ++d) {
      if (batch.extents[d] > 1 && a.batch_strides[d] == 0) return false;
    }
    return has_large_gemv<T> && smaller(a.rows, a.cols) >= large_gemv_least_order<T> &&
           batch.count() * a.rows * a.cols > beyond_l2_bytes / Index{sizeof(T)};
  }

  static int pitch_for(int cols) {
    constexpr int sector = 2 * packet_size<T>;
    // Sums of the widest scalar are bound by shared memory, whose banks an odd pitch suits better.
    return is_long(cols) && sizeof(T) < 16 ? round_up(cols, sector) + sector : odd_packets<T>(cols);
  }

  [[nodiscard]] int tile_bytes_for(const GemmProblem<T>& problem) const {
    if (is_large || is_interleaved(problem.a)) return 2 * gemv_tile_bytes;
    // Where no thread is idle and the sums are short, more blocks do better than larger ones.
    const auto cols = static_cast<unsigned>(problem.a.cols);
    return std::has_single_bit(cols) && !is_long(cols) ? gemv_tile_bytes / 2 : gemv_tile_bytes;
  }

  [[nodiscard]] Box box_for(const GemmProblem<T>& problem) const {
    const int cols = static_cast<int>(problem.a.cols);
    const bool interleaved = is_interleaved(problem.a);
    const int lines = tile_bytes_for(problem) / int{sizeof(T)} / round_up(cols, packet_size<T>);
    // Enough neighbouring members to fill a cache line, where they lie side by side.
    const int least_members =
        interleaved ? 1 << bits_for(smaller<int>(128 / sizeof(T), lines / 4)) : 1;
    const Index parts = divide_rounding_up(problem.a.rows, lines / least_members);
    const int rows = static_cast<int>(divide_rounding_up(problem.a.rows, parts));
    const int members =
        static_cast<int>(std::bit_floor(static_cast<unsigned>(smaller(lines / rows, 2 * threads))));
    // A small batch spreads over more blocks, which shortens the call.
    return {smaller(members, larger(least_members, 1 << bits_for(problem.batch.extents[0] / 128))),
            rows, cols};
  }
};

/// In the order of a tall product, which serves the same call when its matrix is shared.
template <class T>
SHOAL_DEVICE T sum_of_products(const T* row, const T* x, int count) {
  constexpr int width = packet_size<T>;
  T sum(0);
  int k = 0;
#pragma unroll 4
  for (; k + width <= count; k += width) {
    const auto of_row = read_packet<width>(row + k);
    const auto of_x = read_packet<width>(x + k);
    SHOAL_UNROLL
    for (int place = 0; place < width; ++place)
      add_product(sum, of_x.values[place], of_row.values[place]);
  }
#pragma unroll 1
  for (; k < count; ++k) add_product(sum, read_entry(x + k), read_entry(row + k));
  return sum;
}

template <class T, bool Fused>
__global__ __launch_bounds__(large_gemv_threads) void gemv_kernel(Grid grid, GemvPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Index first_row = Index{group.part} * plan.box.rows;
  const Box box{group.size,
                static_cast<int>(smaller<Index>(plan.box.rows, plan.y.rows - first_row)),
                plan.box.cols};
  plan.load_matrices(group.corner_of(plan.a.operand, first_row, 0), box);
  plan.x.load(group.start_of(plan.x.operand), {box.members, box.cols, 1});
  T* const y = group.corner_of(plan.y, first_row, 0);
  finish_loads();

  const int fast_bits = plan.members_first ? plan.member_bits : plan.row_bits;
  for (int item = threadIdx.x; item < 1 << (plan.member_bits + plan.row_bits);
       item += plan.threads) {
    const int fast = item & ((1 << fast_bits) - 1);
    const int slow = item >> fast_bits;
    const int member = plan.members_first ? fast : slow;
    const int i = plan.members_first ? slow : fast;
    if (member >= box.members || i >= box.rows) continue;
    T& result = y[member * plan.y.member_stride() + i * plan.y.row_stride];
    T entry = plan.alpha * sum_of_products(plan.a.tile.matrix(member).row(i),
                                           plan.x.tile.vector(member), box.cols);
    if (plan.beta != T(0)) add_product(entry, plan.beta, result);
    if constexpr (Fused) {
      const T* const bias = group.start_of(plan.epilogue.bias, member);
      entry = plan.epilogue.apply(entry, plan.epilogue.bias_at(bias, first_row + i, 0));
    }
    if (plan.is_large) {
      write_once(&result, entry);
    } else {
      result = entry;
    }
  }
}

}  // namespace

template <class T>
std::optional<Kernel> try_gemv(const Queue& queue, const GemmProblem<T>& problem) {
  if (problem.a.cols > gemv_tile_bytes / Index{sizeof(T)} || problem.a.rows > max_blocks)
    return std::nullopt;
  SharedMemory memory;
  const GemvPlan<T> plan(problem, memory);

  return launch(queue, problem.label,
                problem.epilogue.is_active() ? gemv_kernel<T, true> : gemv_kernel<T, false>,
                {"thread per row", plan.threads, memory.bytes()}, plan.grid(problem.batch), plan);
}

SHOAL_INSTANTIATE(try_gemv)

}  // namespace shoal::detail::cuda
