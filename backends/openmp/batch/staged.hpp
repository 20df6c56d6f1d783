// Factorisations of long batches in the batch layout, where each entry lies on a page of its own.
// If the caches cannot keep an entry's line and page from one vector to the next, longer runs of
// neighbours are copied to scratch memory, factored in place there, and copied out.
#pragma once

#include <cstring>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/cpu_model.hpp>

namespace shoal::detail::openmp {

template <class T>
inline constexpr int staged_members = staged_run_bytes / sizeof(T);

/// Steps through a part of a matrix, column by column.
struct EntryCursor {
  Index rows;
  Part part;
  Index i = 0;
  Index j = 0;

  SHOAL_INLINE void advance() {
    if (++i >= rows) i = start_of_column(part, ++j);
  }
};

/// `distant` is whichever of the two is not in scratch memory.
template <class T>
void copy_runs(Matrix<const T> from, Matrix<T> to, Part part, Matrix<const T> distant) {
  constexpr int line = cache_line_bytes / sizeof(T);
  EntryCursor later{from.rows, part};
  for (int k = 0; k < staged_prefetch_entries; ++k) later.advance();
  for (EntryCursor at{from.rows, part}; at.j < from.cols; at.advance(), later.advance()) {
    SHOAL_UNROLL
    for (int member = 0; member < staged_members<T>; member += line) {
      prefetch(&distant(later.i, later.j) + member);
      std::memcpy(&to(at.i, at.j) + member, &from(at.i, at.j) + member, cache_line_bytes);
    }
  }
}

struct StagedParts {
  Part read = Part::all;
  Part written = Part::all;
};

template <class Problem>
struct StagedProblem {
  BatchShape batch;
  const Problem& whole;
  StagedParts parts;
};

/// `Output` is the problem's member that receives the matrices, and `Others` are its other
/// outputs, which are written where they lie. Their `data` changes with each run, so the worker
/// must not keep a copy.
template <class T, class Worker, class Problem, auto Output, auto... Others>
class StagedWorker {
 public:
  StagedWorker(const StagedProblem<Problem>& problem, Scratch& scratch)
      : whole_(problem.whole),
        parts_(problem.parts),
        staged_(in_place_in(scratch, whole_)),
        worker_{staged_, scratch} {}

  void operator()(const Group& group) {
    const Matrix<const T> input = whole_.a.at(group.first);
    const Matrix<T> output = (whole_.*Output).at(group.first);
    const Matrix<T> stage = staged_.*Output;
    (((staged_.*Others).data = (whole_.*Others).at(group.first).data), ...);

    copy_runs(input, stage, parts_.read, input);
    for (Index first = 0; first < group.size; first += lane_count<T>) {
      worker_(Group{{{first, 0, 0, 0}}, lane_count<T>});
    }
    copy_runs(stage.read_only(), output, parts_.written, output.read_only());
  }

 private:
  static Problem in_place_in(Scratch& scratch, Problem problem) {
    // An odd number of lines spreads the entries over all of a cache's sets.
    constexpr Index pitch = (staged_run_bytes + cache_line_bytes) / sizeof(T);
    const Index rows = problem.a.rows;
    const Index cols = problem.a.cols;
    const bool conjugated = problem.a.conjugated;
    problem.*Output = {{scratch.take<T>(rows * cols * pitch), rows, cols, pitch, rows * pitch},
                       {1, 0, 0, 0}};
    problem.a = (problem.*Output).read_only();
    problem.a.conjugated = conjugated;
    return problem;
  }

  const Problem& whole_;
  StagedParts parts_;
  Problem staged_;
  Worker worker_;
};

/// Anywhere else the plain kernels, which overlap memory and arithmetic, are faster.
template <class T>
bool is_worth_staging(const Matrix<const T>& a, Part read) {
  const Index entries = a.rows * a.cols;
  const bool stages_small =
      vector_bytes < cache_line_bytes || (prefers_long_runs() && read == Part::all);
  const Index least_entries = stages_small ? least_staged_entries : least_staged_entries_by_line;
  if (entries < least_entries || entries > most_staged_entries) return false;
  const Index step = smaller(distance_of(a.row_stride), distance_of(a.col_stride));
  const bool shares_cache_sets = step % (page_bytes / sizeof(T)) == 0;
  return shares_cache_sets || (read == Part::all ? entries : entries / 2) >= cached_pages;
}

/// Runs a `Worker<T>` on the matrices that fill whole runs, if their layout suits. Returns how far
/// it got along the first batch dimension.
template <template <class> class Worker, auto Output, auto... Others,
          template <class> class Problem, class T>
Index run_staged(const Queue& queue, const Problem<T>& problem, Index work_per_matrix,
                 StagedParts parts = {}) {
  if (problem.a.member_stride() != 1 || (problem.*Output).member_stride() != 1 ||
      !is_worth_staging(problem.a, parts.read)) {
    return 0;
  }
  StagedProblem<Problem<T>> runs{problem.batch, problem, parts};
  Index& count = runs.batch.extents[0];
  count -= count % staged_members<T>;
  if (runs.batch.group_count(staged_members<T>) < least_runs_per_thread * queue.threads) return 0;
  for_each_group<StagedWorker<T, Worker<T>, Problem<T>, Output, Others...>>(
      queue, runs, {staged_members<T>, work_per_matrix});
  return count;
}

/// Runs a `Worker<T>` on all but the first `done` matrices along the first batch dimension. If none
/// is done, it stages as many as suit.
template <template <class> class Worker, auto Output, auto... Others,
          template <class> class Problem, class T>
Kernel run_factorisations(const Queue& queue, Problem<T> problem, Index work_per_matrix,
                          Index done = 0, StagedParts parts = {}) {
  if (done == 0)
    done = run_staged<Worker, Output, Others...>(queue, problem, work_per_matrix, parts);
  if (!skip_first(done, problem.batch, problem.a, problem.*Output, problem.*Others...))
    return lane_kernel<T>(queue);
  return run_in_lanes<Worker>(queue, problem, work_per_matrix);
}

}  // namespace shoal::detail::openmp
