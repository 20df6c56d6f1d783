// Shares the groups of a batch among threads.
#pragma once

#include <omp.h>

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/shuffle.hpp>
#include <shoal/backends/openmp/tuning.hpp>
#include <shoal/config.hpp>

namespace shoal::detail::openmp {

inline constexpr Kernel lane_kernel{Backend::openmp, "one matrix per SIMD lane"};

/// Each thread constructs its own `Worker(plan)` on its stack, and calls it with consecutive
/// groups, each of up to `Vectors` vectors of matrices.
template <class Worker, int Vectors = 1, class Plan>
void for_each_group(const Queue& queue, const BatchShape& batch, Index entries_per_matrix,
                    const Plan& plan) {
  constexpr int capacity = Vectors * lane_count<typename Worker::Scalar>;
  const Index groups = batch.group_count(capacity);
  const auto run_share = [&](Index thread, Index threads) {
    Worker worker(plan);
    const Index each = divide_rounding_up(groups, threads);
    const Index end = smaller(groups, (thread + 1) * each);
    for (Index position = thread * each; position < end; ++position) {
      worker(batch.group(position, capacity));
    }
  };

  const Index groups_per_thread =
      divide_rounding_up(entries_per_thread, capacity * entries_per_matrix);
  if (queue.threads == 1 || groups < 2 * groups_per_thread) return run_share(0, 1);
    // Always the whole team: changing its size makes some runtimes stop and restart threads.
#pragma omp parallel num_threads(queue.threads)
  run_share(omp_get_thread_num(), omp_get_num_threads());
}

/// The members of a longer group that fill vector number `vector`.
template <class T>
SHOAL_INLINE Group vector_of(const Group& group, int vector) {
  Group part{group.first, lane_count<T>};
  part.first.along[0] += vector * lane_count<T>;
  return part;
}

/// Calls `kernel(n)`, with a small n as a constant, so that loops too short to pay for their own
/// counting are unrolled.
template <int N = max_unrolled_order, class Kernel>
SHOAL_INLINE auto with_constant_order(int n, const Kernel& kernel) {
  if constexpr (N < 2) {
    return kernel(n);
  } else {
    return n == N ? kernel(std::integral_constant<int, N>())
                  : with_constant_order<N - 1>(n, kernel);
  }
}

/// Returns whether any lane's `info` is not zero.
template <class Number>
SHOAL_INLINE bool store_info(const MatrixBatch<int>& batch, const Group& group, Simd<Number> info) {
  constexpr int width = Simd<Number>::width;
  int values[width];
#pragma omp simd simdlen(width)
  for (int lane = 0; lane < width; ++lane) values[lane] = static_cast<int>(info.lanes[lane]);
  int* const first = batch.at(group.first).data;
  if (group.size == width && batch.member_stride() == 1) {
    std::memcpy(first, values, sizeof values);
  } else {
    for (int member = 0; member < group.size; ++member) {
      first[member * batch.member_stride()] = values[member];
    }
  }
  return any_nonzero(info);
}

}  // namespace shoal::detail::openmp

#define SHOAL_INSTANTIATE_TRY_RUN(T, Problem) \
  template std::optional<Kernel> try_run(const Queue&, const Problem<T>&);
