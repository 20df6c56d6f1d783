#include <shoal/algorithms/dot.hpp>

#include <shoal/algorithms/dense/dot.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<DotProblem<T>> {
  const DotProblem<T>& problem;

  KOKKOS_FUNCTION Job(const DotProblem<T>& given, Arena<T>& /*arena*/) : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.x.rows, 1}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    item.store(worker, problem.result, dense::dot(worker, item.of(problem.x), item.of(problem.y)));
  }
};

SHOAL_INSTANTIATE_RUN(DotProblem)

}  // namespace shoal::detail
