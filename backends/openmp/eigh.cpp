#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/decomposition.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct EighWorker {
  const EighProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_columns<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> v_lanes = scratch.by_columns<T>(problem.v.rows, problem.v.cols);
  Spectrum<Lanes<T>> spectrum{lanes.rows, scratch};
  Loader<T> a{problem.a, lanes, scratch, Part::lower};
  Storer<RealOf<T>> w{problem.w, spectrum.values, scratch};
  Storer<T> v{problem.v, v_lanes, scratch};

  void operator()(const Group& group) const {
    a.load(group);
    const Scaled<Lanes<T>> found = scaled_eigh(lanes, v_lanes, spectrum);
    finish_values(spectrum, found);
    blank_flagged(v_lanes, found.info);
    w.store(group);
    v.store(group);
    store_integers(problem.info, group, found.info);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const EighProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<EighWorker>(queue, problem, work_of_iteration(problem.a));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, EighProblem)

}  // namespace shoal::detail::openmp
