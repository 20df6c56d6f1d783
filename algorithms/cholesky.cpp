#include <shoal/algorithms/cholesky.hpp>

#include <shoal/algorithms/dense/cholesky.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<CholeskyProblem<T>> {
  const CholeskyProblem<T>& problem;
  Matrix<T> factor;

  KOKKOS_FUNCTION Job(const CholeskyProblem<T>& given, Arena<T>& arena)
      : problem(given), factor(arena.matrix_like(given.a)) {}

  [[nodiscard]] Outline outline() const { return {factor.rows, factor.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), factor, Part::lower);
    const int info = dense::cholesky(worker, factor);
    const T above = info == 0 ? T(0) : not_a_number<T>();
    const Matrix<T> l = item.of(problem.l);
    dense::for_each_entry(
        worker, l, [&](Index i, Index j) { l(i, j) = j <= i ? factor(i, j) : above; },
        problem.written);
    item.store(worker, problem.info, info);
  }
};

SHOAL_INSTANTIATE_RUN(CholeskyProblem)

}  // namespace shoal::detail
