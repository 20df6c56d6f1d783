#include <cstring>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct CopyWorker {
  const CopyProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.to.rows, problem.to.cols);
  Loader<T> from{problem.from, lanes, scratch};
  Storer<T> to{problem.to, lanes, scratch};

  void operator()(const Group& group) const {
    from.load(group);
    to.store(group);
  }
};

/// Whether each matrix is one run of memory, with its entries in the same order on both sides.
template <class T>
bool copies_runs(const CopyProblem<T>& problem) {
  const auto& [batch, from, to] = problem;
  const bool is_by_rows = to.col_stride == 1 && to.row_stride == to.cols;
  const bool is_by_columns = to.row_stride == 1 && to.col_stride == to.rows;
  return (is_by_rows || is_by_columns) && from.row_stride == to.row_stride &&
         from.col_stride == to.col_stride && !from.conjugated;
}

template <class T>
struct RunsWorker {
  const CopyProblem<T>& problem;
  Scratch& scratch;

  void operator()(const Group& group) const {
    const T* const from = problem.from.at(group.first).data;
    T* const to = problem.to.at(group.first).data;
    const Index from_step = problem.from.member_stride();
    const Index to_step = problem.to.member_stride();
    const Index entries = problem.to.rows * problem.to.cols;
    const int together = from_step == entries && to_step == entries ? group.size : 1;
    for (int member = 0; member < group.size; member += together) {
      std::memmove(to + member * to_step, from + member * from_step,
                   together * entries * sizeof(T));
    }
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CopyProblem<T>& problem) {
  if (!fits_lanes(problem.to)) return std::nullopt;
  const Index work = work_on(problem.to, 0);
  if (!copies_runs(problem)) return run_in_lanes<CopyWorker>(queue, problem, work);
  const Index bytes = problem.to.rows * problem.to.cols * sizeof(T);
  for_each_group<RunsWorker<T>>(queue, problem, {divide_rounding_up(group_bytes, bytes), work});
  return Kernel{Backend::openmp, "runs of memory"};
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CopyProblem)

}  // namespace shoal::detail::openmp
