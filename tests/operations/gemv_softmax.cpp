#include "support/reals.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("gemv_softmax normalises logits that were never rounded",
                        "[gemv_softmax][tour]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  int number = 0;
  for (const auto& [count, m, n] : {std::array<Index, 3>{32, 32, 64},
                                    {300, 1, 1},
                                    {70, 3, 5},
                                    {9, 10, 19},
                                    {3, 300, 9},
                                    {2, 17, 700},
                                    {3, 6, 0},
                                    {1, 13000, 2}}) {
    const Order order = all_orders[number++ % 4];
    CAPTURE(m, n, order);
    const auto as = random_entries<TestType>(count * m * n, 1, 1);
    const auto xs = random_entries<TestType>(count * n, 1, 2);
    auto biases = random_entries<TestType>(m, 2, 3);
    if (m > 1) biases[1] = -infinity;
    const Tensor<TestType, 3> a({count, m, n}, as, order);
    const Tensor<TestType, 2> x({count, n}, xs, order);
    const Tensor<TestType, 1> bias({m}, biases, order);
    const Tensor<TestType, 2> y({count, m}, order);
    gemv_softmax(exec, a.view(), x.view(), bias.view(), y.view(), {.alpha = 0.5});

    const std::vector<TestType> results = y.read();
    const std::vector<Real> matrices = exactly(as);
    const std::vector<Real> vectors = exactly(xs);
    Index wrong = 0;
    for (Index member = 0; member < count; ++member) {
      std::vector<Real> weights = exactly(biases);
      Real sum = 0;
      for (Index i = 0; i < m; ++i) {
        for (Index k = 0; k < n; ++k)
          weights[i] += matrices[(member * m + i) * n + k] * vectors[member * n + k] / 2;
        sum += weights[i] = std::exp(weights[i]);
      }
      for (Index i = 0; i < m; ++i) {
        const Real expected = weights[i] / sum;
        wrong += !Rounding<TestType>::allows(results[member * m + i], expected,
                                             expected * (1 + std::sqrt(static_cast<Real>(n))));
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("gemv_softmax does not overflow, and checks its shapes", "[gemv_softmax]") {
  SHOAL_EACH_PATH(exec);
  const Tensor<double, 2> a({3, 2}, {1000, 0, 0, 500, -1000, 0});
  const Tensor<double, 2> x({2, 2}, {1, 2, 0, 1});
  const Tensor<double, 2> y({2, 3});
  gemv_softmax(exec, a.view(), x.view(), y.view());
  const std::vector<double> results = y.read();
  CHECK(std::vector{results[0], results[1], results[2], results[4]} ==
        std::vector<double>{0.5, 0.5, 0, 1});
  CHECK_THROWS_WITH(gemv_softmax(exec, a.view(), y.view(), x.view()),
                    says("shoal::gemv_softmax: x must hold vectors of length 2"));
}

}  // namespace shoal::test
