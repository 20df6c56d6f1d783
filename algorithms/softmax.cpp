#include <shoal/algorithms/softmax.hpp>

#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {
namespace {

/// Passes over NaN, which reaches the results through the sum.
template <class Real>
struct Maximum {
  static SHOAL_INLINE Real start() { return -Limits<Real>::infinity; }
  static SHOAL_INLINE Real join(Real a, Real b) { return larger(a, b); }
};

/// In double and in interleaved strands, since one thread may add up a whole long row.
template <class Real, class Worker, class Term>
KOKKOS_FUNCTION Real sum_of_row(const Worker& worker, Index length, const Term& term) {
  const Index strands = smaller<Index>(length, max_team_size);
  const double sum =
      worker.template fold_all<dense::Sum<double>>(Index{0}, strands, [&](Index first) {
        double strand = 0;
        for (Index i = first; i < length; i += strands) strand += term(i);
        return strand;
      });
  worker.sync();
  return static_cast<Real>(sum);
}

}  // namespace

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
    const Real largest = worker.template fold_all<Maximum<Real>>(
        Index{0}, x.rows, [&](Index i) { return static_cast<Real>(x[i]); });
    worker.sync();
    const auto weight = [&](Index i) { return std::exp(x[i] - largest); };
    const auto sum = sum_of_row<Real>(worker, x.rows, weight);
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
    const auto sum = sum_of_row<Real>(
        worker, y.rows, [&](Index i) { return (is_linear ? Real(y[i]) : Real(1)) * dy[i]; });
    worker.for_all(Index{0}, y.rows, [&](Index i) {
      dx[i] = is_linear ? y[i] * (dy[i] - sum) : dy[i] - std::exp(Real(y[i])) * sum;
    });
  }
};

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, SoftmaxProblem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, SoftmaxBackwardProblem)

}  // namespace shoal::detail
