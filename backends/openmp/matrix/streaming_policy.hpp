// When a product's C goes straight to memory.
#pragma once

#include <algorithm>
#include <cstdint>

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/cpu_model.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>
#include <shoal/backends/openmp/tuning.hpp>

namespace shoal::detail::openmp {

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

}  // namespace shoal::detail::openmp
