#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/cholesky.hpp>
#include <shoal/backends/openmp/lanes/substitution.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SpdSolveWorker {
  const SpdSolveProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.a.rows, problem.a.cols);
  Diagonal<Lanes<T>> diagonal = scratch.vector<Divisor<Lanes<T>>>(lanes.rows);
  FactorLoader<T> a{problem.a, lanes, scratch, Part::lower, cholesky_prefetcher<T>(lanes.rows)};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};
  Integers<T> factor_info = 0;

  SHOAL_FLATTEN void operator()(const Group& group) {
    const bool is_new = a.load_if_new(group);
    with_small_order_constant<straight_order<T>>(lanes, [&](const auto& l) {
      if (is_new) {
        factor_info = cholesky(l, a.lookahead(group), [&] { a.reload(group); });
        if (any(factor_info != 0)) replace_with_identity(l, factor_info != 0);
        read_diagonal(l, diagonal);
      }
      Integers<T> info = factor_info;
      right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
        const Integers<T> verdict_on_b = solve_in_range(x, Integers<T>(0), [&] {
          solve_lower(l, diagonal, x);
          solve_lower_adjoint(l, diagonal, x);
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
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem) {
  const Index n = problem.a.rows;
  if (!fits_lanes(n)) return std::nullopt;
  return run_in_lanes<SpdSolveWorker>(queue, problem,
                                      work_on(problem.a, n / 6) + work_on(problem.x, n));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SpdSolveProblem)

}  // namespace shoal::detail::openmp
