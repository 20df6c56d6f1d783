// A team of threads for each matrix. A few lanes share each row, straight from global memory, and
// the logits meet in shared memory. How the work is shared follows from the shape alone.

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/block/transfer_plan.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {
namespace {

constexpr int gemv_softmax_threads = 256;
/// A lane has this many of a row's terms on their way at once.
constexpr int terms_in_flight = 8;

template <class T>
struct GemvSoftmaxPlan {
  GemmProblem<T> product;
  /// The lanes of a row and the threads of a matrix, as powers of two.
  int row_bits;
  int team_bits;
  Tile<Widened<T>> logits;
};

/// Joins the values of so many neighbouring lanes, and gives each the result.
template <class Real, class Join>
SHOAL_DEVICE Real fold_lanes(Real value, int lanes, const Join& join) {
  SHOAL_UNROLL
  for (int bit = 1; bit < warp_size; bit *= 2) {
    if (bit < lanes) value = join(value, Warp::exchange(value, bit));
  }
  return value;
}

/// The terms `first`, `first + step` and so on.
template <class T>
SHOAL_DEVICE Widened<T> share_of_row(const GemmProblem<T>& product, const T* row, const T* x,
                                     Index first, int step) {
  Widened<T> sum = 0;
#pragma unroll 1
  for (; first < product.a.cols; first += terms_in_flight * step) {
    T of_row[terms_in_flight] = {};
    T of_x[terms_in_flight] = {};
    SHOAL_UNROLL
    for (int term = 0; term < terms_in_flight; ++term) {
      const Index k = first + term * step;
      if (k >= product.a.cols) continue;
      of_row[term] = row[k * product.a.col_stride];
      of_x[term] = x[k * product.b.row_stride];
    }
    SHOAL_UNROLL
    for (int term = 0; term < terms_in_flight; ++term)
      add_product<Widened<T>>(sum, of_row[term], of_x[term]);
  }
  return sum;
}

template <class T>
__global__ __launch_bounds__(gemv_softmax_threads,
                             4) void gemv_softmax_kernel(SHOAL_PLAN Grid grid,
                                                         SHOAL_PLAN GemvSoftmaxPlan<T> plan) {
  using Real = Widened<T>;
  const auto plus = [](Real a, Real b) { return a + b; };
  const auto largest_of = [](Real a, Real b) { return larger(a, b); };
  const GemmProblem<T>& product = plan.product;
  const BlockGroup group = grid.group();
  const int rows = static_cast<int>(product.c.rows);
  const int team = 1 << plan.team_bits;
  const int sharers = 1 << plan.row_bits;
  const int member = static_cast<int>(threadIdx.x) >> plan.team_bits;
  const int rank = static_cast<int>(threadIdx.x) & (team - 1);
  // The spare threads of the last block still take part in the shuffles.
  const int own_rows = member < group.size ? rows : 0;
  Real* const logits = plan.logits.vector(member);

  const T* const a = group.start_of(product.a, member);
  const T* const x = group.start_of(product.b, member);
  const T* const bias = group.start_of(product.epilogue.bias, member);
  const int place = rank & (sharers - 1);
  for (int top = 0; top < rows; top += team >> plan.row_bits) {
    const int i = top + (rank >> plan.row_bits);
    Real logit = 0;
    Real sum = 0;
    if (i < own_rows) {
      logit = product.epilogue.bias_at(bias, i, 0);
      sum = share_of_row(product, a + i * product.a.row_stride, x, place, sharers);
    }
    add_product(logit, product.alpha, fold_lanes(sum, sharers, plus));
    if (i < own_rows && place == 0) logits[i] = logit;
  }
  __syncthreads();

  const int lanes = smaller(team, warp_size);
  if (rank >= lanes) return;
  Real largest = -Limits<Real>::infinity;
  for (int i = rank; i < own_rows; i += lanes) largest = larger(largest, logits[i]);
  largest = fold_lanes(largest, lanes, largest_of);
  Real sum = 0;
  for (int i = rank; i < own_rows; i += lanes) sum += logits[i] = std::exp(logits[i] - largest);
  sum = fold_lanes(sum, lanes, plus);
  T* const y = group.start_of(product.c, member);
  for (int i = rank; i < own_rows; i += lanes) y[i * product.c.row_stride] = logits[i] / sum;
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GemvSoftmaxProblem<T>& problem) {
  const GemmProblem<T>& product = problem.product;
  if (product.c.rows * Index{sizeof(Widened<T>)} > default_shared_bytes) return std::nullopt;
  const int rows = static_cast<int>(product.c.rows);
  const int row_bits =
      bits_for(smaller<Index>(divide_rounding_up(product.a.cols, terms_in_flight), warp_size));
  const int team_bits = bits_for(smaller<Index>(rows << row_bits, gemv_softmax_threads));
  const int members = gemv_softmax_threads >> team_bits;
  SharedMemory memory;
  const GemvSoftmaxPlan<T> plan{product, row_bits, team_bits,
                                memory.tile_with_pitches<Widened<T>>(members, rows, 1)};
  return launch(queue, problem.label, gemv_softmax_kernel<T>,
                {"lanes along each row", gemv_softmax_threads, memory.bytes()},
                {problem.batch, members}, plan);
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_TRY_RUN, GemvSoftmaxProblem)

}  // namespace shoal::detail::cuda
