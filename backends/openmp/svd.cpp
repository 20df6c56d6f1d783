#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/decomposition.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SvdWorker {
  const SvdProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_columns<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> u_lanes = scratch.by_columns<T>(problem.u.rows, problem.u.cols);
  Matrix<Lanes<T>> vh_lanes = scratch.by_rows<T>(problem.vh.rows, problem.vh.cols);
  Spectrum<Lanes<T>> spectrum{lanes.shorter_side(), scratch};
  Loader<T> a{problem.a, lanes, scratch};
  Storer<T> u{problem.u, u_lanes, scratch};
  Storer<RealOf<T>> s{problem.s, spectrum.values, scratch};
  Storer<T> vh{problem.vh, vh_lanes, scratch};

  void operator()(const Group& group) const {
    a.load(group);
    const Scaled<Lanes<T>> found = scaled_svd(lanes, u_lanes, vh_lanes, spectrum);
    finish_values(spectrum, found);
    blank_flagged(u_lanes, found.info);
    blank_flagged(vh_lanes, found.info);
    u.store(group);
    s.store(group);
    vh.store(group);
    store_integers(problem.info, group, found.info);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SvdProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<SvdWorker>(queue, problem, 2 * work_of_iteration(problem.a));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SvdProblem)

}  // namespace shoal::detail::openmp
