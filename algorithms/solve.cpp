#include <shoal/algorithms/solve.hpp>

#include <shoal/algorithms/dense/solve.hpp>
#include <shoal/algorithms/portable/column_blocks.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<SolveProblem<T>> {
  const SolveProblem<T>& problem;
  Matrix<T> a;
  Matrix<int> pivots;
  ColumnBlocks<T> blocks;
  LastMatrix<T> last;
  dense::Factored factored{};

  KOKKOS_FUNCTION Job(const SolveProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        pivots(arena.integers(a.rows)),
        blocks(arena, given.x) {}

  [[nodiscard]] Outline outline() const {
    return {.rows = a.rows, .cols = a.cols, .shares_work = problem.a.member_stride() == 0};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    if (last.changes_to(item.of(problem.a))) {
      dense::copy(worker, item.of(problem.a), a);
      factored =
          dense::eliminate_in_range(worker, a, dense::RecordPivots<Worker, int>{worker, pivots});
    }
    const int info = blocks.solve(worker, item.of(problem.b), item.of(problem.x), factored.info,
                                  [&](const Matrix<T>& x) {
                                    if (factored.info == 0)
                                      dense::permute_rows(worker, pivots, false, x);
                                    return dense::finish_solve(worker, a.read_only(), factored, x);
                                  });
    item.store(worker, problem.info, info);
  }
};

SHOAL_INSTANTIATE_RUN(SolveProblem)

}  // namespace shoal::detail
