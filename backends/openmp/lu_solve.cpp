#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/reshape.hpp>
#include <shoal/backends/openmp/batch/right_hand_sides.hpp>
#include <shoal/backends/openmp/lanes/lu.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct LuSolveWorker {
  const LuSolveProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_rows<T>(problem.factors.rows, problem.factors.cols);
  Diagonal<Lanes<T>> diagonal = scratch.vector<Divisor<Lanes<T>>>(lanes.rows);
  Pivots<Lanes<T>> pivots = scratch.vector<Integers<T>>(lanes.rows);
  FactorLoader<T> factors{problem.factors, lanes, scratch};
  RightHandSides<T> right_hand_sides{problem.b, problem.x, scratch};

  void operator()(const Group& group) {
    if (factors.load_if_new(group)) {
      if (problem.op == Op::adjoint) conjugate_in_place(lanes);
      read_diagonal(lanes, diagonal);
    }
    const Integers<T> has_stray_pivot = load_pivots(group);
    const Steps steps{0, lanes.rows, problem.op != Op::plain};
    right_hand_sides.transform(group, [&](const Matrix<Lanes<T>>& x) {
      if (problem.op == Op::plain) {
        exchange_rows(x, pivots, steps);
        substitute_lu(lanes, diagonal, x);
      } else {
        substitute_lu_transposed(lanes, diagonal, x);
        exchange_rows(x, pivots, steps);
      }
      blank_flagged(x, has_stray_pivot);
    });
  }

  /// Returns 1 in the lanes where one names no row.
  Integers<T> load_pivots(const Group& group) const {
    const Matrix<const int> first = problem.pivots.at(group.first);
    const Index step = problem.pivots.member_stride();
    const int distinct = step == 0 ? 1 : group.size;
    const int base = problem.pivot_base;
    Integers<T> has_stray = 0;
    for (Index k = 0; k < pivots.rows; ++k) {
      Integers<T> pivot = first[k];
      for (int lane = 1; lane < distinct; ++lane) pivot.lanes[lane] = (&first[k])[lane * step];
      const auto is_row = (pivot > base - 1) & (pivot < base + pivots.rows);
      has_stray = select(is_row, has_stray, 1);
      pivots[k] = select(is_row, pivot, base + k) - base;
    }
    return has_stray;
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const LuSolveProblem<T>& problem) {
  if (!fits_lanes(problem.factors)) return std::nullopt;
  LuSolveProblem<T> spread = problem;
  spread_columns(queue, spread, spread.factors, spread.pivots);
  const bool shared = spread.factors.member_stride() == 0 && spread.pivots.member_stride() == 0;
  with_vectors_as_columns(spread, shared, [&](const auto& part) {
    run_in_lanes<LuSolveWorker>(queue, part, work_of_solves(part.factors, part.x));
  });
  return lane_kernel<T>(queue);
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, LuSolveProblem)

}  // namespace shoal::detail::openmp
