// Shares the groups of a batch among threads.
#pragma once

#include <omp.h>

#include <shoal/backends/openmp/backend.hpp>
#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/backends/openmp/batch/work.hpp>
#include <shoal/config.hpp>

namespace shoal::detail::openmp {

struct Schedule {
  /// The most matrices in a group.
  Index capacity;
  Index work_per_matrix;
};

inline int threads_for(const Queue& queue, Index groups, const Schedule& schedule) {
  const Index work_per_group = schedule.capacity * schedule.work_per_matrix;
  const Index groups_per_thread = divide_rounding_up(work_per_thread, work_per_group);
  return groups < 2 * groups_per_thread || omp_in_parallel() != 0 ? 1 : queue.threads;
}

/// Each thread makes its own `Worker{problem, scratch}`, and calls it with consecutive groups.
template <class Worker, class Problem>
void for_each_group(const Queue& queue, const Problem& problem, const Schedule& schedule) {
  if (queue.choose_only) return;
  Scratch measure;
  [[maybe_unused]] const Worker measured{problem, measure};
  const std::size_t bytes = measure.bytes();

  const int capacity = static_cast<int>(schedule.capacity);
  const Index groups = problem.batch.group_count(capacity);
  const int team = threads_for(queue, groups, schedule);
  Index most_shares = smaller<Index>(team, groups);
  std::shared_ptr<std::byte> borrowed;
  if (bytes > stack_scratch_bytes) {
    most_shares = smaller(most_shares, larger<Index>(queue.max_borrowed_bytes / bytes, 1));
    borrowed = queue.borrow(most_shares * bytes);
  }

  const auto run_share = [&](Index thread, Index threads) SHOAL_NOINLINE {
    const Index shares = smaller(threads, most_shares);
    if (thread >= shares) return;
    alignas(cache_line_bytes) std::byte stack[stack_scratch_bytes];
    Scratch scratch(borrowed ? borrowed.get() + thread * bytes : stack);
    Worker worker{problem, scratch};
    const Index end = (thread + 1) * groups / shares;
    for (Index position = thread * groups / shares; position < end; ++position) {
      worker(problem.batch.group(position, capacity));
    }
  };
  if (team == 1) {
    run_share(0, 1);
    return;
  }
  // Always the whole team: changing its size makes some runtimes stop and restart threads.
#pragma omp parallel num_threads(team)
  run_share(omp_get_thread_num(), omp_get_num_threads());
}

/// Drops the first `count` members along the first batch dimension. Returns whether any are left.
template <class... Operands>
bool skip_first(Index count, BatchShape& batch, Operands&... operands) {
  batch.extents[0] -= count;
  if (batch.extents[0] == 0) return false;
  ((operands.data += count * operands.member_stride()), ...);
  return true;
}

template <class T>
Kernel lane_kernel(const Queue& queue) {
  return {Backend::openmp, "one matrix per SIMD lane", block_order, lane_count<T> * queue.threads};
}

/// Runs a `Worker<T>` on groups of one vector.
template <template <class> class Worker, template <class> class Problem, class T>
Kernel run_in_lanes(const Queue& queue, const Problem<T>& problem, Index work_per_matrix) {
  for_each_group<Worker<T>>(queue, problem, {lane_count<T>, work_per_matrix});
  return lane_kernel<T>(queue);
}

}  // namespace shoal::detail::openmp

#define SHOAL_INSTANTIATE_TRY_RUN(T, Problem) \
  template std::optional<Kernel> try_run(const Queue&, const Problem<T>&);
