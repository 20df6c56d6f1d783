#include <shoal/algorithms/lu.hpp>

#include <shoal/algorithms/dense/lu.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<LuProblem<T>> {
  const LuProblem<T>& problem;
  Matrix<T> a;

  KOKKOS_FUNCTION Job(const LuProblem<T>& given, Arena<T>& arena)
      : problem(given), a(arena.matrix_like(given.a)) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    item.store(worker, problem.info,
               dense::lu(worker, a, item.of(problem.pivots), problem.pivot_base));
    dense::copy(worker, a, item.of(problem.factors));
  }
};

SHOAL_INSTANTIATE_RUN(LuProblem)

}  // namespace shoal::detail
