#include <shoal/algorithms/gemv_softmax.hpp>

#include <shoal/algorithms/dense/softmax.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<GemvSoftmaxProblem<T>> {
  using Real = Widened<T>;
  const GemmProblem<T>& product;
  Real* logits;

  KOKKOS_FUNCTION Job(const GemvSoftmaxProblem<T>& given, Arena<T>& arena)
      : product(given.product), logits(arena.take_widened(product.c.rows)) {}

  [[nodiscard]] Outline outline() const { return {product.a.cols, product.a.rows}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    const Matrix<const T> a = item.of(product.a);
    const Matrix<const T> x = item.of(product.b).transposed();
    const T* const bias = item.of(product.epilogue.bias).data;
    const Matrix<T> y = item.of(product.c);
    const auto largest = dense::largest_of_row<Real>(worker, y.rows, [&](Index i) {
      return logits[i] =
                 product.alpha * dense::row_dot(a, i, x, 0) + product.epilogue.bias_at(bias, i, 0);
    });
    const auto weight = [&](Index i) { return std::exp(logits[i] - largest); };
    const auto sum = dense::sum_of_row<Real>(worker, y.rows, weight);
    worker.for_all(Index{0}, y.rows, [&](Index i) { y[i] = weight(i) / sum; });
    worker.sync();
  }
};

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_RUN_FOR, GemvSoftmaxProblem)

}  // namespace shoal::detail
