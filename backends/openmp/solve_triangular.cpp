#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/reshape.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/substitution.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SolveTriangularWorker {
  const SolveTriangularProblem<T>& problem;
  Scratch& scratch;
  Sweeps sweeps = problem.sweeps;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.l.rows, problem.l.cols);
  Diagonal<Lanes<T>> diagonal =
      scratch.vector<Divisor<Lanes<T>>>(lanes.rows).left_columns(sweeps.unit_diagonal ? 0 : 1);
  FactorLoader<T> triangle{problem.l, lanes, scratch, sweeps.part()};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};

  SHOAL_FLATTEN void operator()(const Group& group) {
    with_small_order_constant(lanes, [&](const auto& l) {
      if (triangle.load_if_new(group) && !sweeps.unit_diagonal) read_diagonal(l, diagonal);
      right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
        if (sweeps.forward) solve_lower(l, diagonal, x);
        if (sweeps.backward) solve_lower_adjoint(l, diagonal, x);
      });
    });
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem) {
  const Index n = problem.l.rows;
  if (!fits_lanes(n)) return std::nullopt;
  SolveTriangularProblem<T> spread = problem;
  spread_columns(queue, spread, spread.l);
  with_vectors_as_columns(spread, spread.l.member_stride() == 0, [&](const auto& part) {
    run_in_lanes<SolveTriangularWorker>(queue, part, work_of_solves(part.l, part.x));
  });
  return lane_kernel<T>(queue);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveTriangularProblem)

}  // namespace shoal::detail::openmp
