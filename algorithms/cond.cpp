#include <shoal/algorithms/cond.hpp>

#include <shoal/algorithms/dense/cond.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<CondProblem<T>> {
  const CondProblem<T>& problem;
  Matrix<T> a;
  T* work;

  KOKKOS_FUNCTION Job(const CondProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        work(arena.take(dense::cond_workspace(a.rows, a.cols, given.kind))) {}

  [[nodiscard]] Outline outline() const { return {larger(a.rows, a.cols), a.shorter_side()}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    const auto found = dense::cond(worker, a, problem.kind, work);
    item.store(worker, problem.result, found.number);
    item.store(worker, problem.info, found.info);
  }
};

SHOAL_INSTANTIATE_RUN(CondProblem)

}  // namespace shoal::detail
