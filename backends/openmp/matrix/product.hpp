// Products one matrix at a time, with a row of C spread over vectors.
#pragma once

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/epilogue.hpp>
#include <shoal/backends/openmp/tuning.hpp>

namespace shoal::detail::openmp {

/// Whether a matrix lies together, and not interleaved with its neighbours.
template <class Element>
bool is_compact(const MatrixBatch<Element>& batch) {
  return batch.member_stride() != 1 || batch.rows * batch.cols <= 1;
}

/// B's columns are contiguous, and C is one row.
template <class T>
bool suits_row_dots(const GemmProblem<T>& problem) {
  return problem.c.rows == 1 && problem.c.col_stride == 1 && problem.b.row_stride == 1 &&
         smaller(problem.b.rows, problem.b.cols) >= least_tiled_extent;
}

template <class T>
bool suits_tiles(const GemmProblem<T>& problem) {
  if (problem.largest_extent() > max_order) return true;
  if (!is_compact(problem.a) || !is_compact(problem.b) || !is_compact(problem.c)) return false;
  const bool is_direct = problem.b.col_stride == 1 && problem.c.col_stride == 1;
  return is_direct ? problem.c.cols >= least_tiled_extent
                   : smaller(problem.c.rows, problem.c.cols) >= least_packed_extent;
}

template <class T>
Index entries_of(const GemmProblem<T>& problem) {
  return (problem.a.rows + problem.b.cols) * problem.a.cols + problem.c.rows * problem.c.cols;
}

/// Enough small matrices to pay for a kernel's setting up, and few enough to stay in the cache.
template <class T>
Index matrices_per_group(const GemmProblem<T>& problem) {
  return divide_rounding_up(group_bytes, entries_of(problem) * sizeof(T));
}

template <class T>
Kernel run_row_dots(const Queue& queue, const GemmProblem<T>& problem, Index work_per_matrix);

/// Takes any strides, by copying B or C if its rows are not contiguous.
template <class T>
Kernel run_tiles(const Queue& queue, const GemmProblem<T>& problem, Index work_per_matrix);

}  // namespace shoal::detail::openmp
