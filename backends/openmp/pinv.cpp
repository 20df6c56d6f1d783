#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/truncated_svd.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct PinvWorker {
  const PinvProblem<T>& problem;
  Scratch& scratch;
  TruncatedSvd<T> svd{problem.a.rows, problem.a.cols, problem.rule, scratch};
  Matrix<Lanes<T>> x_lanes = scratch.by_rows<T>(problem.x.rows, problem.x.cols);
  Loader<T> a{problem.a, svd.a(), scratch, svd.part()};
  Storer<T> x{problem.x, x_lanes, scratch};

  void operator()(const Group& group) {
    a.load(group);
    svd.decompose();
    svd.write_pseudo_inverse(x_lanes);
    blank_flagged(x_lanes, svd.info());
    x.store(group);
    store_integers(problem.info, group, svd.info());
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const PinvProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<PinvWorker>(queue, problem, 2 * work_of_iteration(problem.a));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, PinvProblem)

}  // namespace shoal::detail::openmp
