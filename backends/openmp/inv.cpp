#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/side_by_side_transfer.hpp>
#include <shoal/backends/openmp/batch/staged.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/dense_inv.hpp>
#include <shoal/backends/openmp/lanes/inv.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct InvWorker {
  const InvProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> inverse = scratch.by_rows<T>(lanes.rows, lanes.cols);
  Diagonal<Lanes<T>> diagonal = scratch.vector<Divisor<Lanes<T>>>(lanes.rows);
  Pivots<Lanes<T>> pivots = scratch.vector<Integers<T>>(lanes.rows);
  Loader<T> a{problem.a, lanes, scratch};
  Storer<T> x{problem.x, inverse, scratch};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    a.load(group);
    with_small_order_constant<straight_order<T>>(lanes, [&](const auto& factors) {
      const Scaled<Lanes<T>> factored = prepare_to_solve(factors, pivots, diagonal);
      Matrix<Lanes<T>> rows = factors;
      rows.data = inverse.data;
      // Scaling down comes before the solve and scaling up after it, so that no step overflows.
      invert_factors(factors, diagonal, power_of_two<RealOf<T>>(-larger(factored.exponent, 0)),
                     rows);
      permute(factors, pivots, true, rows.transposed());
      scale(rows, -smaller(factored.exponent, 0));
      blank_flagged(rows, factored.info);
      store_integers(problem.info, group, factored.info);
    });
    x.store(group);
  }
};

template <class T, DenseLayout Layout>
using DenseInv = DenseInvWorker<T, DenseTransfer<T, Layout, Part::all>, InvWorker<T>>;
template <class T, int N>
using SideBySideInv = DenseInvWorker<T, SideBySideTransfer<T, N>, InvWorker<T>>;

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const InvProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  const Index work = work_on(problem.a, problem.a.rows);
  using Problem = InvProblem<T>;
  Index done = run_dense<DenseInv>(queue, problem, problem.a, problem.x, work);
  if (done == 0) done = run_side_by_side<SideBySideInv>(queue, problem, problem.a, problem.x, work);
  return run_factorisations<InvWorker, &Problem::x, &Problem::info>(queue, problem, work, done);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, InvProblem)

}  // namespace shoal::detail::openmp
