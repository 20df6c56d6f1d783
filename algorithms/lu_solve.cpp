#include <shoal/algorithms/lu_solve.hpp>

#include <shoal/algorithms/dense/solve.hpp>
#include <shoal/algorithms/portable/column_blocks.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<LuSolveProblem<T>> {
  const LuSolveProblem<T>& problem;
  ColumnBlocks<T> blocks;

  KOKKOS_FUNCTION Job(const LuSolveProblem<T>& given, Arena<T>& arena)
      : problem(given), blocks(arena, given.x) {}

  [[nodiscard]] Outline outline() const {
    return {.rows = problem.x.rows, .cols = blocks.width(), .parts = blocks.count()};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const Matrix<T> x = blocks.load(worker, item.of(problem.b), item.part);
    dense::lu_solve(worker, item.of(problem.factors), item.of(problem.pivots), problem.op, x,
                    problem.pivot_base);
    blocks.store(worker, item.of(problem.x), item.part);
  }
};

SHOAL_INSTANTIATE_RUN(LuSolveProblem)

}  // namespace shoal::detail
