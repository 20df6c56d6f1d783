#include <shoal/algorithms/softmax.hpp>

#include <shoal/algorithms/dense/softmax.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<SoftmaxProblem<T>> {
  using Real = Widened<T>;
  const SoftmaxProblem<T>& problem;

  KOKKOS_FUNCTION Job(const SoftmaxProblem<T>& given, Arena<T>& /*arena*/) : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.y.rows, 1}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const Matrix<const T> x = item.of(problem.x);
    const Matrix<T> y = item.of(problem.y);
    const auto largest = dense::largest_of_row<Real>(
        worker, x.rows, [&](Index i) { return static_cast<Real>(x[i]); });
    const auto weight = [&](Index i) { return std::exp(x[i] - largest); };
    const auto sum = dense::sum_of_row<Real>(worker, x.rows, weight);
    if (problem.scale == SoftmaxScale::linear) {
      worker.for_all(Index{0}, x.rows, [&](Index i) { y[i] = weight(i) / sum; });
    } else {
      const Real log_sum = std::log(sum);
      worker.for_all(Index{0}, x.rows, [&](Index i) { y[i] = (x[i] - largest) - log_sum; });
    }
  }
};

template <class T>
struct Job<SoftmaxBackwardProblem<T>> {
  using Real = Widened<T>;
  const SoftmaxBackwardProblem<T>& problem;

  KOKKOS_FUNCTION Job(const SoftmaxBackwardProblem<T>& given, Arena<T>& /*arena*/)
      : problem(given) {}

  [[nodiscard]] Outline outline() const { return {problem.dx.rows, 1}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const Matrix<const T> y = item.of(problem.y);
    const Matrix<const T> dy = item.of(problem.dy);
    const Matrix<T> dx = item.of(problem.dx);
    const bool is_linear = problem.scale == SoftmaxScale::linear;
    const auto sum = dense::sum_of_row<Real>(
        worker, y.rows, [&](Index i) { return (is_linear ? Real(y[i]) : Real(1)) * dy[i]; });
    worker.for_all(Index{0}, y.rows, [&](Index i) {
      dx[i] = is_linear ? y[i] * (dy[i] - sum) : dy[i] - std::exp(Real(y[i])) * sum;
    });
  }
};

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, SoftmaxProblem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, SoftmaxBackwardProblem)

}  // namespace shoal::detail
