#include <shoal/algorithms/svd.hpp>

#include <shoal/algorithms/dense/svd.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<SvdProblem<T>> {
  const SvdProblem<T>& problem;
  Matrix<T> a;
  Matrix<T> u;
  Matrix<T> vh;
  T* work;

  KOKKOS_FUNCTION Job(const SvdProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        u(arena.matrix_like(given.u)),
        vh(arena.matrix(given.vh.cols, given.vh.rows).transposed()),
        work(arena.take(dense::svd_workspace(a.rows, a.cols))) {}

  [[nodiscard]] Outline outline() const { return {larger(a.rows, a.cols), a.shorter_side()}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    item.store(worker, problem.info, dense::svd(worker, a, u, item.of(problem.s), vh, work));
    dense::copy(worker, u, item.of(problem.u));
    dense::copy(worker, vh, item.of(problem.vh));
  }
};

SHOAL_INSTANTIATE_RUN(SvdProblem)

}  // namespace shoal::detail
