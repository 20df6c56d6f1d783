// Products in the batch layout. Each entry of a matrix lies on a page of its own there, and a
// product has too little arithmetic to hide the page misses. So each visit moves several vectors.
#pragma once

#include <algorithm>
#include <bit>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/wide_block.hpp>
#include <shoal/backends/openmp/cpu_model.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/lanes/product_tiles.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/matrix/streaming_policy.hpp>

namespace shoal::detail::openmp {

/// B is held whole, so in a product of a vector and a matrix it should be the vector.
template <class T>
GemmProblem<T> with_small_b(const GemmProblem<T>& problem) {
  return problem.c.rows == 1 ? problem.transposed() : problem;
}

/// The length of a run, in vectors, where a group should fit in `budget` bytes.
template <class T>
Index side_by_side_vectors(const GemmProblem<T>& problem, Index budget) {
  const Index strips_of_c = problem.beta == T(0) ? 1 : 2;
  const Index rows = smaller<Index>(strip_rows, problem.c.rows);
  const Index entries =
      problem.b.rows * problem.b.cols + rows * (problem.a.cols + strips_of_c * problem.c.cols);
  const bool is_small = entries_of(problem) <= most_entries_on_stack;
  const Index fitting =
      (is_small ? small_side_by_side_bytes : budget) / (entries * sizeof(Lanes<T>));
  return std::clamp<Index>(std::bit_floor<std::size_t>(fitting), least_run_bytes / vector_bytes,
                           most_run_bytes / vector_bytes);
}

/// Takes full groups. B stays in scratch memory while strips of A and C pass by.
template <class T>
struct SideBySideWorker {
  const GemmProblem<T>& given;
  Scratch& scratch;
  Index budget = side_by_side_bytes;
  GemmProblem<T> problem = with_small_b(given);
  Index vectors = side_by_side_vectors(problem, budget);
  bool reads_c = problem.beta != T(0);
  bool streams = is_worth_streaming(problem, cache_line_bytes);
  /// With longer runs than usual, the next B would only push this one out of the cache.
  bool prefetches_b = vectors == side_by_side_vectors(problem, side_by_side_bytes);
  WideBlock<const T> a{problem.a, strip_rows, vectors, scratch};
  /// By columns, which is the order in which the tiles read it.
  WideBlock<const T> b_transposed{problem.b.transposed(), problem.b.cols, vectors, scratch};
  WideBlock<T> sums{problem.c, strip_rows, vectors, scratch};
  WideBlock<const T> old_c{problem.c.read_only(), reads_c ? strip_rows : 0, vectors, scratch};

  void operator()(const Group& group) const {
    Group next = group;
    next.first.along[0] += group.size;
    const Index strips = divide_rounding_up(problem.c.rows, strip_rows);
    b_transposed.load(group);
    for (Index strip = 0; strip < strips; ++strip) {
      const Index top = strip * strip_rows;
      a.load(group, top);
      if (reads_c) old_c.load(group, top);
      const Index rows = smaller<Index>(strip_rows, problem.c.rows - top);
      multiply_strip(
          rows, strip + 1 < strips ? a.lookahead(group, top + strip_rows) : a.lookahead(next, 0),
          prefetches_b ? b_transposed.lookahead(next, 0, strip, strips) : RunLookahead());
      if (reads_c || problem.alpha != T(1)) {
        for (Index v = 0; v < vectors; ++v)
          apply_coefficients(problem.alpha, sums[v].top_rows(rows), problem.beta, old_c[v]);
      }
      streams ? sums.stream_out(group, top) : sums.store(group, top);
    }
    if (streams) finish_streaming();
  }

  /// For each byte of C, it prefetches one from each lookahead.
  SHOAL_NOINLINE SHOAL_FLATTEN void multiply_strip(Index rows, RunLookahead next_a,
                                                   RunLookahead next_b) const {
    // The rounding of complex terms depends on the factors' order, so that stays as it was given.
    const bool was_turned = given.c.rows == 1;
    Matrix<Lanes<T>> left = was_turned ? b_transposed[0] : a[0];
    Matrix<Lanes<T>> right = (was_turned ? a[0] : b_transposed[0]).transposed();
    Matrix<Lanes<T>> strip = sums[0].top_rows(rows);
    if (was_turned) strip = strip.transposed();
    left.col_stride = right.row_stride = 1;  // As constants, they free registers.
    const Index left_step = was_turned ? b_transposed.pitch() : a.pitch();
    const Index right_step = was_turned ? a.pitch() : b_transposed.pitch();
    for (Index v = 0; v < vectors; ++v) {
      update_in_tiles<Update::assign>(left, right, strip, [&](auto bytes) {
        next_a.advance<bytes>();
        next_b.advance<bytes>();
      });
      left.data += left_step;
      right.data += right_step;
      strip.data += sums.pitch();
    }
  }
};

template <class T>
struct LongRunWorker : SideBySideWorker<T> {
  LongRunWorker(const GemmProblem<T>& products, Scratch& memory)
      : SideBySideWorker<T>{products, memory, most_side_by_side_bytes} {}
};

/// Computes the products that fill whole groups, if their layout suits. Returns how far it got
/// along the first batch dimension.
template <class T>
Index multiply_side_by_side(const Queue& queue, GemmProblem<T> problem, Index work_per_matrix) {
  const auto suits = [](Index stride) { return stride == 0 || stride == 1; };
  if (!suits(problem.a.member_stride()) || !suits(problem.b.member_stride()) ||
      problem.c.member_stride() != 1) {
    return 0;
  }
  if (entries_of(problem) <= max_prefetched_streams) return 0;
  const auto capacity_within = [&](Index budget) {
    return static_cast<int>(side_by_side_vectors(with_small_b(problem), budget) * lane_count<T>);
  };
  if (prefers_long_runs()) {
    const int capacity = capacity_within(most_side_by_side_bytes);
    GemmProblem<T> runs = problem;
    runs.batch.extents[0] -= runs.batch.extents[0] % capacity;
    if (runs.batch.group_count(capacity) >= least_runs_per_thread * queue.threads) {
      for_each_group<WithEpilogue<LongRunWorker<T>, T>>(queue, runs, {capacity, work_per_matrix});
      return runs.batch.extents[0];
    }
  }
  Index& count = problem.batch.extents[0];
  const int capacity = capacity_within(side_by_side_bytes);
  count -= count % capacity;
  if (count > 0)
    for_each_group<WithEpilogue<SideBySideWorker<T>, T>>(queue, problem,
                                                         {capacity, work_per_matrix});
  return count;
}

}  // namespace shoal::detail::openmp
