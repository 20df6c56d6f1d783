#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/lu.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SolveWorker {
  const SolveProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Diagonal<Lanes<T>> diagonal = scratch.vector<Divisor<Lanes<T>>>(lanes.rows);
  Pivots<Lanes<T>> pivots = scratch.vector<Integers<T>>(lanes.rows);
  FactorLoader<T> a{problem.a, lanes, scratch};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};
  Scaled<Lanes<T>> factored{};

  SHOAL_FLATTEN void operator()(const Group& group) {
    const bool is_new = a.load_if_new(group);
    with_small_order_constant<straight_order<T>>(lanes, [&](const auto& factors) {
      if (is_new) factored = prepare_to_solve(factors, pivots, diagonal);
      Integers<T> info = factored.info;
      right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
        const Integers<T> verdict_on_b = solve_in_range(x, factored.exponent, [&] {
          permute(factors, pivots, false, x);
          substitute_lu(factors, diagonal, x);
        });
        info = first_of(verdict_on_b, info);
      });
      right_hand_sides.blank_flagged(group, info);
      store_integers(problem.info, group, info);
    });
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveProblem<T>& problem) {
  const Index n = problem.a.rows;
  if (!fits_lanes(n)) return std::nullopt;
  return run_in_lanes<SolveWorker>(queue, problem,
                                   work_on(problem.a, n / 2) + work_on(problem.x, n));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveProblem)

}  // namespace shoal::detail::openmp
