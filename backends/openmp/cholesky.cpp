#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/staged.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/dense_cholesky.hpp>
#include <shoal/backends/openmp/lanes/cholesky.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct CholeskyWorker {
  const CholeskyProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Loader<T> a{problem.a, lanes, scratch, Part::lower, cholesky_prefetcher<T>(lanes.rows)};
  Storer<T> l{problem.l, lanes, scratch, problem.written};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    a.load(group);
    with_small_order_constant<straight_order<T>>(lanes, [&](const auto& factor) {
      const Integers<T> info = cholesky(factor, a.lookahead(group), [&] { a.load(group); });
      if (problem.written == Part::all) zero_above_diagonal(factor);
      blank_flagged(factor, info);
      store_integers(problem.info, group, info);
    });
    l.store(group);
  }
};

template <class T, DenseLayout Layout>
using DenseCholesky = DenseCholeskyWorker<T, Layout, CholeskyWorker<T>>;

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const CholeskyProblem<T>& problem) {
  const Index n = problem.a.rows;
  if (!fits_lanes(n)) return std::nullopt;
  const Index work = work_on(problem.a, n / 6);
  using Problem = CholeskyProblem<T>;
  const Index done = run_dense<DenseCholesky>(queue, problem, problem.a, problem.l, work);
  return run_factorisations<CholeskyWorker, &Problem::l, &Problem::info>(
      queue, problem, work, done, {.read = Part::lower, .written = problem.written});
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, CholeskyProblem)

}  // namespace shoal::detail::openmp
