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

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CopyProblem<T>& problem) {
  if (!fits_lanes(problem.to)) return std::nullopt;
  return run_in_lanes<CopyWorker>(queue, problem, work_on(problem.to, 0));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CopyProblem)

}  // namespace shoal::detail::openmp
