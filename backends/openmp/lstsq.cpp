#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/truncated_svd.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct LstsqWorker {
  const LstsqProblem<T>& problem;
  Scratch& scratch;
  TruncatedSvd<T> svd{problem.a.rows, problem.a.cols, problem.rule, scratch};
  FactorLoader<T> a{problem.a, svd.a(), scratch};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};

  void operator()(const Group& group) {
    if (a.load_if_new(group)) svd.decompose();
    Integers<T> info = svd.info();
    right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
      for (Index j = 0; j < x.cols; ++j) info = first_of(svd.solve(x.column(j)), info);
    });
    right_hand_sides.blank_flagged(group, info);
    store_integers(problem.rank, group, select(info == 0, svd.rank(), 0));
    store_integers(problem.info, group, info);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LstsqProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<LstsqWorker>(
      queue, problem, 2 * work_of_iteration(problem.a) + work_of_solves(problem.a, problem.x));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LstsqProblem)

}  // namespace shoal::detail::openmp
