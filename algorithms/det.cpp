#include <shoal/algorithms/det.hpp>

#include <shoal/algorithms/dense/det.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<DetProblem<T>> {
  const DetProblem<T>& problem;
  Matrix<T> a;

  KOKKOS_FUNCTION Job(const DetProblem<T>& given, Arena<T>& arena)
      : problem(given), a(arena.matrix_like(given.a)) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    const dense::Determinant<T> found = dense::determinant(worker, a);
    if (problem.log_modulus.data == nullptr) {
      item.store(worker, problem.value, found.number.value());
    } else {
      item.store(worker, problem.value, found.number.sign());
      item.store(worker, problem.log_modulus, found.number.log_modulus());
    }
    item.store(worker, problem.info, found.info);
  }
};

SHOAL_INSTANTIATE_RUN(DetProblem)

}  // namespace shoal::detail
