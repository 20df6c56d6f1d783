#include <shoal/team.hpp>

#include "support/real_product.hpp"

namespace shoal::test {

struct ReluInKernel {
  Kokkos::View<double**> a{"A", 2, 2};
  Kokkos::View<double*> x{"x", 2};
  Kokkos::View<double*> y{"y", 2};

  KOKKOS_FUNCTION void operator()(int /*item*/) const {
    a(0, 0) = x(0) = x(1) = 3;
    a(1, 1) = -1;
    serial::gemv(a, x, y, {.activation = Activation::relu});
  }
};

TEST_CASE("a product inside a kernel takes an activation", "[epilogue]") {
  const ReluInKernel kernel;
  Kokkos::parallel_for(1, kernel);
  const auto y = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), kernel.y);
  CHECK(std::vector{y(0), y(1)} == std::vector<double>{9, 0});
}

TEMPLATE_LIST_TEST_CASE("a bias and an activation follow every kind of product", "[epilogue][tour]",
                        RealTypes) {
  SHOAL_EACH_PATH(exec);
  int number = 0;
  for (ProductCase given : {ProductCase{1061, 4, 4, 4},
                            {37, 2, 2, 3},
                            {35, 7, 6, 9},
                            {5, 16, 16, 16},
                            {3, 33, 30, 20},
                            {2, 70, 136, 66},
                            {35, 32, 1, 64},
                            {9, 1, 21, 5},
                            {70, 40, 1, 24, {}, {}, /*shares_a=*/true},
                            {4, 5, 6, 0}}) {
    for (const Order order :
         {Order::last_fastest, Order::first_fastest, Order::by_columns, Order::reversed}) {
      const std::array<std::array<Index, 3>, 5> biases{{{1, 1, given.n},
                                                        {1, given.m, 1},
                                                        {given.count, given.m, given.n},
                                                        {given.count, 1, 1},
                                                        {0, 0, 0}}};
      given.bias = biases[number % 5];
      given.options = {0.5, number % 2, all_activations[number / 3 % 4]};
      CAPTURE(given.m, given.n, given.k, order, number);
      ++number;
      const RealProduct<TestType> product{given};
      CHECK(product.count_wrong(product.run(exec, order)) == 0);
      if constexpr (detail::is_half<TestType>) {
        const RealProduct<TestType, float> wide{given};
        CHECK(wide.count_wrong(wide.run(exec, order)) == 0);
      }
    }
  }
}

TEST_CASE("a long batch in the batch layout has a bias for each member", "[epilogue]") {
  for (const auto& [m, n, k] : {std::array<Index, 3>{9, 7, 10}, {21, 1, 13}, {1, 21, 13}}) {
    const RealProduct<double> product{
        {1061, m, n, k, {.activation = Activation::sigmoid}, {1061, m, n}}};
    CHECK(product.count_wrong(product.run(on(Path::fast), Order::first_fastest)) == 0);
  }
}

TEMPLATE_LIST_TEST_CASE("activations are accurate far into their tails", "[epilogue]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  const Activation activation = GENERATE(Activation::relu, Activation::gelu, Activation::sigmoid);
  std::vector<Real> points{-infinity, infinity, nan, 0, 1e-30, 60000, -60000};
  for (int step = -400; step < 100; ++step) points.push_back(step / Real(10));
  const std::vector<TestType> entries(points.begin(), points.end());
  const Index count = std::ssize(points);
  const Tensor<TestType, 2> a({count, 1}, entries);
  const Tensor<TestType, 1> one({1}, {TestType(1)});
  const Tensor<TestType, 1> y({count});
  gemv(exec, a.view(), one.view(), y.view(), {.activation = activation});

  const std::vector<TestType> results = y.read();
  const std::vector<Real> values = exactly(results);
  CHECK(values[0] == 0);
  CHECK(values[1] == (activation == Activation::sigmoid ? 1 : infinity));
  CHECK(std::isnan(values[2]));
  for (Index i = 3; i < count; ++i) {
    const Real x = detail::Widened<TestType>(entries[i]);
    const Real expected = activated(activation, x);
    // GELU's tail magnifies the rounding of x by x², and is the product of x and a subnormal at its
    // end.
    const Real condition = activation == Activation::gelu && x < 0 ? 1 + x * x / 4 : 1;
    const Real least = std::numeric_limits<detail::Widened<TestType>>::min();
    CAPTURE(x, activation);
    CHECK(
        Rounding<TestType>::allows(results[i], expected, condition * (std::abs(expected) + least)));
  }
}

TEST_CASE("gemv takes a bias, and a fused vector's bits do not depend on the batch count",
          "[epilogue]") {
  SHOAL_EACH_PATH(exec);
  const RealProduct<double> product{{50,
                                     33,
                                     1,
                                     20,
                                     {.alpha = 0.3, .activation = Activation::gelu},
                                     {1, 33, 1},
                                     /*shares_a=*/true}};
  const Tensor<double, 2> a({33, 20}, product.a);
  const Tensor<double, 1> x({20}, product.b);
  const Tensor<double, 1> bias({33}, product.bias);
  const Tensor<double, 1> y({33});
  gemv(exec, a.view(), x.view(), bias.view(), y.view(),
       {.alpha = 0.3, .activation = Activation::gelu});
  const std::vector<double> all = product.run(exec, Order::last_fastest);
  CHECK(product.count_wrong(all) == 0);
  CHECK(have_same_bits(y.read().data(), all.data(), 33));
}

TEMPLATE_LIST_TEST_CASE("a product of any type takes a bias, but only a real one an activation",
                        "[epilogue]", Scalars) {
  SHOAL_EACH_PATH(exec);
  const auto [m, n] = GENERATE(table<int, int>({{3, 3}, {20, 9}, {12, 1}}));
  Generator generate(precision_of<TestType>);
  const Matrices as = generate.general(9, m, 7);
  const Matrices bs = generate.general(9, 7, n);
  const Matrices biases = generate.general(9, n, m);
  const DeviceBatch<TestType> a(as);
  const DeviceBatch<TestType> b(bs);
  const DeviceBatch<TestType> bias(biases);
  const DeviceBatch<TestType> c(9, m, n);
  gemm(exec, a.matrices(), b.matrices(), adjoint(bias.matrices()), c.matrices());
  const Matrices expected = batch_of(9, [&](int i) { return as[i] * bs[i] + biases[i].adjoint(); });
  require_same_values(c.read(), expected, precision_of<TestType>);

  if constexpr (!std::is_floating_point_v<TestType>) {
    CHECK_THROWS_WITH(
        gemm(exec, a.matrices(), b.matrices(), c.matrices(), {.activation = Activation::relu}),
        says("an activation needs real numbers"));
  }
}

TEST_CASE("a bias must broadcast to the result, and not overlap it", "[epilogue]") {
  const Tensor<double, 3> a({2, 3, 3});
  const Tensor<double, 3> c({2, 3, 3});
  const auto with_bias = [&](const auto& bias) {
    gemm(Exec(), a.view(), a.view(), bias.view(), c.view());
  };
  CHECK_THROWS_WITH(with_bias(Tensor<double, 1>({2})),
                    says("bias does not broadcast to 3x3 matrices") && says("bias (2)"));
  CHECK_THROWS_WITH(with_bias(Tensor<double, 3>({5, 1, 3})), says("bias has a batch extent of 5"));
  CHECK_THROWS_WITH(with_bias(c), says("the output C overlaps bias"));
}

}  // namespace shoal::test
