#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/lu.hpp>

namespace shoal::detail::openmp {
namespace {

/// Replaces a diagonal matrix Y with (L·U)⁻ᵀ·Y. The first solve leaves the zeros above it alone.
template <class Value>
void solve_from_diagonal(const Matrix<Value>& factors, const Diagonal<Value>& diagonal,
                         const Matrix<Value>& y) {
  for (Index k = 0; k < y.cols; k += resident_columns<Value>) {
    const Matrix<Value> columns = y.block(0, k, y.rows, resident_columns<Value>);
    solve_lower(factors.from(k, k).transposed(), diagonal.from(k, 0), columns.from(k, 0));
    solve_upper(factors.transposed(), Diagonal<Value>{}, columns);
  }
}

template <class Value, int N>
void solve_from_diagonal(const SmallMatrix<Value, N>& factors, const Diagonal<Value>& diagonal,
                         const Matrix<Value>& y) {
  substitute_lu_transposed(factors, diagonal, y);
}

/// It solves X·A = I, which keeps that residual small, as LAPACK's does.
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
    with_small_order_constant(lanes, [&](const auto& factors) {
      const Scaled<Lanes<T>> factored = prepare_to_solve(factors, pivots, diagonal);
      Matrix<Lanes<T>> rows = factors;
      rows.data = inverse.data;
      // Scaling down comes before the solve and scaling up after it, so that no step overflows.
      set_identity(rows, Lanes<T>(power_of_two<RealOf<T>>(-larger(factored.exponent, 0))));
      solve_from_diagonal(factors, diagonal, rows.transposed());
      permute(factors, pivots, true, rows.transposed());
      scale(rows, -smaller(factored.exponent, 0));
      blank_flagged(rows, factored.info);
      store_integers(problem.info, group, factored.info);
    });
    x.store(group);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const InvProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<InvWorker>(queue, problem, work_on(problem.a, problem.a.rows));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, InvProblem)

}  // namespace shoal::detail::openmp
