#include <shoal/algorithms/apply_q.hpp>

#include <shoal/algorithms/dense/qr.hpp>
#include <shoal/algorithms/portable/column_blocks.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<ApplyQProblem<T>> {
  const ApplyQProblem<T>& problem;
  ColumnBlocks<T> blocks;

  KOKKOS_FUNCTION Job(const ApplyQProblem<T>& given, Arena<T>& arena)
      : problem(given), blocks(arena, given.x) {}

  [[nodiscard]] Outline outline() const {
    return {.rows = problem.x.rows, .cols = blocks.width(), .parts = blocks.count()};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const Matrix<T> x = blocks.load(worker, item.of(problem.b), item.part);
    dense::apply_q(worker, item.of(problem.factors), item.of(problem.tau), problem.product, x);
    blocks.store(worker, item.of(problem.x), item.part);
  }
};

SHOAL_INSTANTIATE_RUN(ApplyQProblem)

}  // namespace shoal::detail
