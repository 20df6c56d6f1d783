#include <shoal/algorithms/eigh.hpp>

#include <shoal/algorithms/dense/eigh.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<EighProblem<T>> {
  const EighProblem<T>& problem;
  Matrix<T> a;
  Matrix<T> v;
  T* work;

  KOKKOS_FUNCTION Job(const EighProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        v(arena.matrix_like(given.v)),
        work(arena.take(dense::eigh_workspace(a.rows))) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a, Part::lower);
    item.store(worker, problem.info, dense::eigh(worker, a, item.of(problem.w), v, work));
    dense::copy(worker, v, item.of(problem.v));
  }
};

SHOAL_INSTANTIATE_RUN(EighProblem)

}  // namespace shoal::detail
