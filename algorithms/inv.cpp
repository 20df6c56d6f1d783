#include <shoal/algorithms/inv.hpp>

#include <shoal/algorithms/dense/solve.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<InvProblem<T>> {
  const InvProblem<T>& problem;
  Matrix<T> a;
  Matrix<T> x;
  T* work;

  KOKKOS_FUNCTION Job(const InvProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        x(arena.matrix(a.rows, a.cols).transposed()),
        work(arena.take(dense::inv_workspace(a.rows))) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    item.store(worker, problem.info, dense::inv(worker, a, x, work));
    dense::copy(worker, x, item.of(problem.x));
  }
};

SHOAL_INSTANTIATE_RUN(InvProblem)

}  // namespace shoal::detail
