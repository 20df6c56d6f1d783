// Groups of several vectors of small real matrices, whose order is known at compile time.
#pragma once

#include <shoal/backends/openmp/batch/dense_transfer.hpp>
#include <shoal/backends/openmp/batch/groups.hpp>

namespace shoal::detail::openmp {

template <class T>
SHOAL_INLINE Group vector_of(const Group& group, int vector) {
  Group part{group.first, lane_count<T>};
  part.first.along[0] += vector * lane_count<T>;
  return part;
}

/// Runs a `Worker<T, Layout>` on the matrices that fill whole vectors, if the input and the output
/// have the same dense layout. Returns how far it got along the first batch dimension.
template <template <class, DenseLayout> class Worker, class Problem, class T>
Index run_dense(const Queue& queue, Problem problem, const MatrixBatch<const T>& input,
                const MatrixBatch<T>& output, Index work_per_matrix) {
  if constexpr (is_complex<T>) {
    return 0;
  } else {
    Index& count = problem.batch.extents[0];
    count -= count % lane_count<T>;
    const bool served =
        count > 0 && with_dense_layout(input, [&]<DenseLayout Layout>() {
          if (!Layout.describes(output)) return false;
          for_each_group<Worker<T, Layout>>(queue, problem,
                                            {dense_group_vectors * lane_count<T>, work_per_matrix});
          return true;
        });
    return served ? count : 0;
  }
}

/// The same for a `Worker<T, N>` and square matrices of a small order N in the batch layout.
template <template <class, int> class Worker, int N = block_order, class Problem, class T>
Index run_side_by_side(const Queue& queue, Problem problem, const MatrixBatch<const T>& input,
                       const MatrixBatch<T>& output, Index work_per_matrix) {
  if constexpr (is_complex<T> || N < 2) {
    return 0;
  } else {
    if (input.rows != N)
      return run_side_by_side<Worker, N - 1>(queue, problem, input, output, work_per_matrix);
    Index& count = problem.batch.extents[0];
    count -= count % lane_count<T>;
    if (count == 0 || input.member_stride() != 1 || output.member_stride() != 1) return 0;
    for_each_group<Worker<T, N>>(queue, problem,
                                 {dense_group_vectors * lane_count<T>, work_per_matrix});
    return count;
  }
}

}  // namespace shoal::detail::openmp
