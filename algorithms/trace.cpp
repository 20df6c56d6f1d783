#include <shoal/algorithms/trace.hpp>

#include <shoal/algorithms/dense/trace.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<TraceProblem<T>> {
  const TraceProblem<T>& problem;

  KOKKOS_FUNCTION Job(const TraceProblem<T>& given, Arena<T>& /*arena*/) : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.a.shorter_side(), 1}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    item.store(worker, problem.result, dense::trace(worker, item.of(problem.a)));
  }
};

SHOAL_INSTANTIATE_RUN(TraceProblem)

}  // namespace shoal::detail
