// Products one matrix at a time, with a row of C spread over vectors.
#pragma once

#include <algorithm>
#include <cstdint>

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/epilogue.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>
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

/// Whether C is never read and would not stay in a cache, and its runs along memory start at
/// multiples of `alignment`.
template <class T>
bool is_worth_streaming(const GemmProblem<T>& problem, Index alignment) {
  const MatrixBatch<T>& c = problem.c;
  constexpr Index bytes = sizeof(T);
  const auto keeps_alignment = [=](Index stride) {
    return stride == 1 || stride * bytes % alignment == 0;
  };
  const auto bytes_of = [&](const auto& operand) {
    const Index count = operand.member_stride() == 0 ? 1 : problem.batch.count();
    return count * operand.rows * operand.cols * bytes;
  };
  const Index traffic = bytes_of(problem.a) + bytes_of(problem.b) + bytes_of(c);
  return problem.beta == T(0) && !problem.epilogue.is_active() && traffic >= least_streamed_bytes &&
         reinterpret_cast<std::uintptr_t>(c.data) % alignment == 0 &&
         keeps_alignment(c.row_stride) && keeps_alignment(c.col_stride) &&
         std::ranges::all_of(c.batch_strides, keeps_alignment);
}

/// C's rows must be whole vectors, and fill whole cache lines.
template <class T>
bool can_stream(const GemmProblem<T>& problem) {
  const MatrixBatch<T>& c = problem.c;
  const Index row_bytes = c.cols * sizeof(T);
  if (row_bytes > cache_line_bytes && streams_bursts_slowly()) return false;
  if (row_bytes % cache_line_bytes == 0) return is_worth_streaming(problem, cache_line_bytes);
  const bool is_dense =
      (c.rows == 1 || c.row_stride == c.cols) && c.member_stride() == c.rows * c.cols;
  return is_dense && (row_bytes == 16 || row_bytes == 32) && is_worth_streaming(problem, row_bytes);
}

/// Where C has no gaps, a group of it is one run of memory, whatever the length of its rows.
template <class T>
bool can_stream_groups(const GemmProblem<T>& problem) {
  const MatrixBatch<T>& c = problem.c;
  const bool is_dense =
      c.col_stride == 1 && c.row_stride == c.cols && c.member_stride() == c.rows * c.cols;
  return is_dense && problem.b.col_stride == 1 && c.rows > 1 &&
         c.rows * c.cols <= most_entries_streamed_by_group<T> && !streams_bursts_slowly() &&
         is_worth_streaming(problem, 1);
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
