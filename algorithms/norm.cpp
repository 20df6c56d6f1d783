#include <shoal/algorithms/norm.hpp>

#include <shoal/algorithms/dense/norm.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<NormProblem<T>> {
  const NormProblem<T>& problem;

  KOKKOS_FUNCTION Job(const NormProblem<T>& given, Arena<T>& /*arena*/) : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.a.rows, problem.a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    item.store(worker, problem.result, dense::norm(worker, item.of(problem.a), problem.kind));
  }
};

SHOAL_INSTANTIATE_RUN(NormProblem)

}  // namespace shoal::detail
