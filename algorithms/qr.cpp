#include <shoal/algorithms/qr.hpp>

#include <shoal/algorithms/dense/qr.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<QrProblem<T>> {
  const QrProblem<T>& problem;
  Matrix<T> a;
  Matrix<T> q;
  T* work;

  KOKKOS_FUNCTION Job(const QrProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        q(arena.matrix_like(given.q)),
        work(arena.take(dense::qr_workspace(a.rows, a.cols))) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    item.store(worker, problem.info, dense::qr(worker, a, q, item.of(problem.r), work));
    dense::copy(worker, q, item.of(problem.q));
  }
};

template <class T>
struct Job<QrCompactProblem<T>> {
  const QrCompactProblem<T>& problem;
  Matrix<T> a;

  KOKKOS_FUNCTION Job(const QrCompactProblem<T>& given, Arena<T>& arena)
      : problem(given), a(arena.matrix_like(given.a)) {}

  [[nodiscard]] Outline outline() const { return {a.rows, a.cols}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a);
    item.store(worker, problem.info, dense::qr_compact(worker, a, item.of(problem.tau)));
    dense::copy(worker, a, item.of(problem.factors));
  }
};

SHOAL_INSTANTIATE_RUN(QrProblem)
SHOAL_INSTANTIATE_RUN(QrCompactProblem)

}  // namespace shoal::detail
