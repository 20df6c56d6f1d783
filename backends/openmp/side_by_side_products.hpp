// Products in the batch layout. Each entry of a matrix lies on a page of its own there, and a
// product has too little arithmetic to hide the page misses. So each visit moves several vectors.
#pragma once

#include <bit>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/wide_block.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>

namespace shoal::detail::openmp {

/// B is held whole, so in a product of a vector and a matrix it should be the vector.
template <class T>
GemmProblem<T> with_small_b(const GemmProblem<T>& problem) {
  return problem.c.rows == 1 ? problem.transposed() : problem;
}

inline constexpr Index least_run_vectors = least_run_bytes / vector_bytes;

/// Zero if not even the shortest runs fit.
template <class T>
Index vectors_on_stack(const GemmProblem<T>& problem) {
  const Index strips_of_c = problem.beta == T(0) ? 1 : 2;
  const Index entries = problem.b.rows * problem.b.cols +
                        strip_rows * (problem.a.cols + strips_of_c * problem.c.cols);
  const Index padded = stack_scratch_bytes / (entries * sizeof(Lanes<T>));
  const Index fitting = larger<Index>(padded - WideBlock<T>::vectors_per_line, 0);
  return fitting - fitting % least_run_vectors;
}

template <class T>
Index vectors_in_cache(const GemmProblem<T>& problem) {
  const Index entries =
      problem.b.rows * problem.b.cols + strip_rows * (problem.a.cols + problem.c.cols);
  const Index fitting = side_by_side_bytes / (entries * sizeof(Lanes<T>));
  return larger<Index>(std::bit_floor<std::size_t>(fitting), least_run_vectors);
}

template <class T>
Index side_by_side_vectors(const GemmProblem<T>& problem) {
  const Index fitting = entries_of(problem) <= most_entries_on_stack ? vectors_on_stack(problem)
                                                                     : vectors_in_cache(problem);
  return smaller<Index>(fitting, most_run_bytes / vector_bytes);
}

/// Takes full groups. B stays in scratch memory while strips of A and C pass by.
template <class T>
struct SideBySideWorker {
  const GemmProblem<T>& given;
  Scratch& scratch;
  GemmProblem<T> problem = with_small_b(given);
  Index vectors = side_by_side_vectors(problem);
  bool reads_c = problem.beta != T(0);
  bool streams = is_worth_streaming(problem, cache_line_bytes);
  Arrangement arrangement = entries_of(problem) <= most_entries_arranged_by_entry
                                ? Arrangement::by_entry
                                : Arrangement::by_vector;
  WideBlock<T> a{strip_rows, problem.a.cols, vectors, arrangement, scratch};
  WideBlock<T> b{problem.b.rows, problem.b.cols, vectors, arrangement, scratch};
  WideBlock<T> sums{strip_rows, problem.c.cols, vectors, arrangement, scratch};
  WideBlock<T> old_c{reads_c ? strip_rows : 0, problem.c.cols, vectors, arrangement, scratch};

  void operator()(const Group& group) const {
    b.load(problem.b.at(group.first), problem.b.member_stride() == 0);
    for (Index i = 0; i < problem.c.rows; i += strip_rows) {
      const Matrix<T> c = problem.c.at(group.first).from(i, 0).top_rows(strip_rows);
      a.load(problem.a.at(group.first).from(i, 0).top_rows(c.rows), problem.a.member_stride() == 0);
      if (reads_c) old_c.load(c.read_only(), false);
      for (Index v = 0; v < vectors; ++v) {
        const Matrix<Lanes<T>> strip = sums[v].top_rows(c.rows);
        if (given.c.rows == 1) {  // The rounding of complex terms depends on the factors' order.
          multiply(b[v].transposed(), a[v].transposed(), strip.transposed());
        } else {
          multiply(a[v], b[v], strip);
        }
        apply_coefficients(problem.alpha, strip, problem.beta, old_c[v]);
      }
      streams ? sums.stream_to(c) : sums.store(c);
    }
    if (streams) finish_streaming();
  }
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
  const Index capacity = side_by_side_vectors(with_small_b(problem)) * lane_count<T>;
  if (capacity == 0) return 0;
  Index& count = problem.batch.extents[0];
  count -= count % capacity;
  if (count > 0) for_each_group<SideBySideWorker<T>>(queue, problem, {capacity, work_per_matrix});
  return count;
}

}  // namespace shoal::detail::openmp
