#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/reshape.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct ApplyQWorker {
  const ApplyQProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> reflector_lanes =
      scratch.by_columns<T>(problem.factors.rows, problem.factors.cols);
  Matrix<Lanes<T>> tau_lanes = scratch.vector<Lanes<T>>(problem.tau.rows);
  FactorLoader<T> reflectors{problem.factors, reflector_lanes, scratch, Part::strictly_lower};
  Loader<T> tau{problem.tau, tau_lanes, scratch};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};

  void operator()(const Group& group) {
    reflectors.load_if_new(group);
    tau.load(group);
    right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
      // Each column has its own scale, so that its bits do not depend on its block.
      Integers<T> exponents[column_block];
      for (Index j = 0; j < x.cols; ++j) {
        exponents[j] = excess_exponent<Arithmetic::sums>(x.column(j).transposed());
        scale(x.column(j), -exponents[j]);
      }
      if (problem.product.conjugated) conjugate_in_place(x);
      apply_reflectors(reflector_lanes, tau_lanes, problem.product.adjoint, x);
      if (problem.product.conjugated) conjugate_in_place(x);
      for (Index j = 0; j < x.cols; ++j) scale(x.column(j), exponents[j]);
    });
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const ApplyQProblem<T>& problem) {
  if (!fits_lanes(problem.factors)) return std::nullopt;
  ApplyQProblem<T> spread = problem;
  spread_columns(queue, spread, spread.factors, spread.tau);
  return run_in_lanes<ApplyQWorker>(queue, spread, work_of_solves(spread.factors, spread.x));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, ApplyQProblem)

}  // namespace shoal::detail::openmp
