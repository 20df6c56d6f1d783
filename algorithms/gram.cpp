#include <shoal/algorithms/gram.hpp>

#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<GramProblem<T>> {
  const GramProblem<T>& problem;

  KOKKOS_FUNCTION Job(const GramProblem<T>& given, Arena<T>& /*arena*/) : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.product.c.rows, problem.product.c.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::mirror_lower_triangle(worker, item.of(problem.product.c));
  }
};

SHOAL_INSTANTIATE_RUN(GramProblem)

}  // namespace shoal::detail
