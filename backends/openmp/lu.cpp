#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/staged.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/lu.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct LuWorker {
  const LuProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Pivots<Lanes<T>> pivots = scratch.vector<Integers<T>>(lanes.shorter_side());
  Loader<T> a{problem.a, lanes, scratch};
  Storer<T> factors{problem.factors, lanes, scratch};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    a.load(group);
    with_small_order_constant<straight_order<T>>(lanes, [&](const auto& matrix) {
      const Integers<T> screened = screen(matrix);
      eliminate(matrix, pivots);
      store_integers(problem.info, group, first_of(screened, first_zero_on_diagonal(matrix)));
      blank_flagged(matrix, screened);
      for (Index k = 0; k < matrix.shorter_side(); ++k) {
        store_integers(problem.pivots, group, pivots[k] + problem.pivot_base, k);
      }
    });
    factors.store(group);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  const Index work = work_on(problem.a, problem.a.shorter_side() / 2);
  using Problem = LuProblem<T>;
  return run_factorisations<LuWorker, &Problem::factors, &Problem::pivots, &Problem::info>(
      queue, problem, work);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuProblem)

}  // namespace shoal::detail::openmp
