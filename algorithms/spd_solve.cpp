#include <shoal/algorithms/spd_solve.hpp>

#include <shoal/algorithms/dense/cholesky.hpp>
#include <shoal/algorithms/portable/column_blocks.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<SpdSolveProblem<T>> {
  const SpdSolveProblem<T>& problem;
  Matrix<T> l;
  ColumnBlocks<T> blocks;
  LastMatrix<T> last;
  int factor_info = 0;

  KOKKOS_FUNCTION Job(const SpdSolveProblem<T>& given, Arena<T>& arena)
      : problem(given), l(arena.matrix_like(given.a)), blocks(arena, given.x) {}

  [[nodiscard]] Outline outline() const {
    return {.rows = l.rows, .cols = l.cols, .shares_work = problem.a.member_stride() == 0};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    if (last.changes_to(item.of(problem.a))) {
      dense::copy(worker, item.of(problem.a), l, Part::lower);
      factor_info = dense::cholesky(worker, l);
    }
    const int info = blocks.solve(
        worker, item.of(problem.b), item.of(problem.x), factor_info, [&](const Matrix<T>& x) {
          return dense::finish_spd_solve(worker, l.read_only(), factor_info, x);
        });
    item.store(worker, problem.info, info);
  }
};

SHOAL_INSTANTIATE_RUN(SpdSolveProblem)

}  // namespace shoal::detail
