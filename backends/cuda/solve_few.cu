// A few tiny systems leave the device nearly idle, so a call lasts as long as one thread's
// instructions do. Here a whole warp shares each system, and nothing passes through shared memory.

#include <shoal/backends/cuda/solve_few.hpp>

#include <shoal/backends/cuda/block/solve_operands.cuh>
#include <shoal/backends/cuda/launch.cuh>
#include <shoal/backends/cuda/warp/augmented_matrix.cuh>

namespace shoal::detail::cuda {
namespace {

/// A column in global memory. A lane that has none has one of no rows.
template <class Element>
struct Column {
  using T = std::remove_const_t<Element>;

  Element* data;
  Index step;
  int rows;
  bool conjugated;

  SHOAL_DEVICE Column(const MatrixBatch<Element>& operand, const BlockGroup& group, int j)
      : data(group.corner_of(operand, 0, j)),
        step(operand.row_stride),
        rows(0 <= j && j < operand.cols ? static_cast<int>(operand.rows) : 0),
        conjugated(operand.conjugated) {}

  /// Pads the entries with zeros, and returns the size of the largest.
  template <int N>
  SHOAL_DEVICE SizeKey<RealOf<T>> read_and_measure(T (&entries)[N]) const {
    int key = 0;
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) {
      const T stored = i < rows ? data[i * step] : T(0);
      entries[i] = i < rows && conjugated ? conjugate(stored) : stored;
      key = larger(key, size_key(stored));
    }
    return {key};
  }

  template <int N>
  SHOAL_DEVICE void write(const T (&entries)[N], bool flagged) const {
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (i < rows) data[i * step] = flagged ? not_a_number<T>() : entries[i];
    }
  }
};

template <class T, int N>
__global__ __launch_bounds__(warp_size) void solve_few_kernel(Grid grid, SolveProblem<T> problem) {
  // The addresses take a quarter of the time, so they are found while the last kernel still runs.
  const BlockGroup group = grid.group_at_once();
  const int lane = Warp::rank();
  const bool in_a = lane < N;
  const Column given = in_a ? Column(problem.a, group, lane) : Column(problem.b, group, lane - N);
  const Column wanted(problem.x, group, lane - N);
  int* const info = group.start_of(problem.info);
  compute_by_now(given.data);
  compute_by_now(wanted.data);
  compute_by_now(info);
  grid.take_turn();

  AugmentedMatrix<T, N> system;
  const auto largest = given.read_and_measure(system.column);
  const bool is_finite = !Warp::anyone(!largest.is_finite());
  const SizeKey<RealOf<T>> largest_of_a{Warp::largest(in_a ? largest.key : 0)};
  Verdict verdict{is_finite ? 0 : info_not_finite, is_finite ? largest_of_a.excess_exponent() : 0};
  const int removed = in_a || !is_finite ? verdict.exponent : exponent_for_column(largest, verdict);
  scale_entries(system.column, -removed);

  system.eliminate();
  const T pivot = lane < problem.a.rows ? system.own_pivot() : T(1);
  const int first_zero = Warp::first_where(pivot == T(0));
  if (verdict.info == 0) verdict.info = first_zero;

  T x[N];
  system.substitute(Divisor<T>(pivot), x);
  scale_entries(x, removed - verdict.exponent);
  wanted.write(x, verdict.info != 0);
  if (lane == 0) *info = verdict.info;
}

template <int N, class T>
std::optional<Kernel> try_order(const Queue& queue, const SolveProblem<T>& problem) {
  if (problem.a.rows > N || N + problem.x.cols > warp_size) return std::nullopt;
  return launch(queue, problem.label, solve_few_kernel<T, N>,
                {.name = "lane per column", .threads = warp_size, .shared_bytes = 0, .tile = N},
                {problem.batch, 1}, problem);
}

}  // namespace

template <class T>
std::optional<Kernel> try_solve_few(const Queue& queue, const SolveProblem<T>& problem) {
  if (problem.a.rows == 0 || problem.batch.count() > blocks_at_once) return std::nullopt;
  // The general kernel's two smallest size classes. In the next, a warp is no longer ahead.
  return problem.a.rows <= 4 ? try_order<4>(queue, problem) : try_order<8>(queue, problem);
}

SHOAL_INSTANTIATE(try_solve_few)

}  // namespace shoal::detail::cuda
