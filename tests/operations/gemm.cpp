#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct ProductShape {
  int m;
  int n;
  int k;
};

std::vector<ProductShape> product_shapes(const Launch<Exec>& exec) {
  std::vector<ProductShape> shapes{{1, 7, 3},   {7, 1, 32},  {32, 5, 1}, {3, 20, 9},
                                   {70, 2, 40}, {2, 67, 33}, {5, 23, 4}, {130, 3, 2},
                                   {3, 131, 2}, {0, 3, 2},   {3, 0, 2}};
  // Several tiles of each height that can cover a narrow C, and some that leave a rest.
  for (const int m : {10, 11, 12, 14, 15, 18, 21}) shapes.push_back({m, m % 2 == 0 ? 12 : 3, 5});
  for (const int n : orders(exec)) shapes.push_back({n, n, n});
  if (tries_cuda_kernels(exec)) {
    // Whole and ragged tiles of each large shape, and inner extents far from the outer ones.
    shapes.insert(shapes.end(), {{128, 64, 256},
                                 {131, 70, 17},
                                 {256, 16, 16},
                                 {200, 9, 40},
                                 {9, 200, 40},
                                 {64, 64, 1},
                                 {40, 33, 3},
                                 {4, 3, 130},
                                 {16, 12, 72}});
  }
  return shapes;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("gemm matches the reference in every layout", "[gemm]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const std::complex<double> alpha(-1.5, precision.is_complex ? 0.25 : 0);
  const std::complex<double> beta(0.5, precision.is_complex ? -2 : 0);

  for (const auto [m, n, k] : product_shapes(exec)) {
    const int count = count_for(std::max({m, n, k}));
    const Matrices a = generate.general(count, m, k);
    const Matrices b = generate.general(count, k, n);
    const Matrices c = generate.general(count, m, n);
    const Matrices expected =
        batch_of(count, [&](int i) { return Number(alpha) * (a[i] * b[i]) + Number(beta) * c[i]; });
    const auto require_product = [&, inner = k](const auto& left, const auto& right,
                                                Layout layout) {
      const DeviceBatch<TestType> device_c(c, layout);
      gemm(exec, left, right, device_c.matrices(), {.alpha = alpha, .beta = beta});
      const Matrices actual = device_c.read();
      for (int i = 0; i < count; ++i) {
        const Real scale = a[i].norm() * b[i].norm() + c[i].norm();
        REQUIRE(precision.ratio((actual[i] - expected[i]).norm(), inner, scale) < ratio_limit);
      }
    };

    // The same layout throughout, then mixtures.
    for (int trial = 0; trial < 8; ++trial) {
      const auto layout = [&] { return layout_number(trial < 5 ? trial : generate.integer(5)); };
      CAPTURE(m, n, k, trial);
      const DeviceBatch<TestType> device_a(a, layout());
      const DeviceBatch<TestType> device_b(b, layout());
      require_product(device_a.matrices(), device_b.matrices(), layout());
      REQUIRE(device_a.read() == a);
      REQUIRE(device_b.read() == b);
    }

    if (m == n) continue;  // The next test has the square ones.
    for (const Layout layout : {Layout::row, Layout::col, Layout::batch}) {
      CAPTURE(m, n, k, layout);
      const DeviceBatch<TestType> a_adjoint(batch_of(count, [&](int i) { return a[i].adjoint(); }),
                                            layout);
      const DeviceBatch<TestType> b_adjoint(batch_of(count, [&](int i) { return b[i].adjoint(); }),
                                            layout);
      require_product(adjoint(a_adjoint.matrices()), DeviceBatch<TestType>(b, layout).matrices(),
                      layout);
      require_product(DeviceBatch<TestType>(a, layout).matrices(), adjoint(b_adjoint.matrices()),
                      layout);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("gemm transposes and conjugates either operand", "[gemm]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  for (const int n : kernel_orders(exec)) {
    const Dense a = precision.round(Dense{{{1, 1}, 2}, {0, {0, 3}}}.embedded(n, n));
    for (const Layout layout : {Layout::row, Layout::col, Layout::batch}) {
      CAPTURE(n, layout);
      const DeviceBatch<TestType> device_a(Matrices(n < 40 ? 17 : 1, a), layout);
      const DeviceBatch<TestType> device_c(n < 40 ? 17 : 1, n, n, layout);
      const auto product = [&](const auto& left, const auto& right) {
        gemm(exec, left, right, device_c.matrices());
        return device_c.read().front();
      };
      const auto view = device_a.matrices();
      if (precision.is_complex) {
        CHECK(product(adjoint(view), view) == Dense{{2, {2, -2}}, {{2, 2}, 13}}.embedded(n, n));
        CHECK(product(transpose(view), view) ==
              Dense{{{0, 2}, {2, 2}}, {{2, 2}, -5}}.embedded(n, n));
      }
      CHECK(product(view, adjoint(view)) == a * a.adjoint());
      CHECK(product(adjoint(view), transpose(view)) == a.adjoint() * a.transposed());
      CHECK(product(adjoint(adjoint(view)), view) == a * a);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("gemm does not read what a zero multiplies", "[gemm]", Scalars) {
  SHOAL_EACH_PATH(exec);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const DeviceBatch<TestType> ones({Dense(n, n, 1)});
    const DeviceBatch<TestType> nans(1, n, n);

    const DeviceBatch<TestType> product(1, n, n);
    gemm(exec, ones.matrices(), ones.matrices(), product.matrices());
    CHECK(product.read()[0] == Dense(n, n, n));

    gemm(exec, nans.matrices(), nans.matrices(), product.matrices(), {.alpha = 0, .beta = 2});
    CHECK(product.read()[0] == Dense(n, n, 2 * n));

    const DeviceBatch<TestType> zeros(1, n, n);
    gemm(exec, nans.matrices(), nans.matrices(), zeros.matrices(), {.alpha = 0});
    CHECK(zeros.read()[0] == Dense(n, n));
  }
}

TEMPLATE_LIST_TEST_CASE("gemm with an empty inner dimension scales C", "[gemm]", Scalars) {
  SHOAL_EACH_PATH(exec);
  for (const int n : kernel_orders(exec)) {
    const DeviceBatch<TestType> c({Dense(2, n, 5)});
    gemm(exec, DeviceBatch<TestType>(1, 2, 0).matrices(), DeviceBatch<TestType>(1, 0, n).matrices(),
         c.matrices(), {.alpha = std::numeric_limits<double>::infinity(), .beta = 2});
    CHECK(c.read()[0] == Dense(2, n, 10));
  }
}

TEMPLATE_LIST_TEST_CASE("gemm keeps an infinity to its own row", "[gemm]", Scalars) {
  SHOAL_EACH_PATH(exec);
  for (const int n : extended_for_cuda(exec, {3, 7, 20, 40}, {13, 70})) {
    Matrices a(3, Dense(n, n, 1));
    a[1](0, 0) = infinity;
    const DeviceBatch<TestType> device_a(a);
    const DeviceBatch<TestType> ones({Dense(n, n, 1)});
    const DeviceBatch<TestType> device_c(3, n, n);
    gemm(exec, device_a.matrices(), ones.matrices(), device_c.matrices());

    const Matrices c = device_c.read();
    CHECK(c[0] == Dense(n, n, n));
    CHECK(c[2] == Dense(n, n, n));
    CHECK(c[1].block(1, 0, n - 1, n) == Dense(n - 1, n, n));
    CHECK_FALSE(std::isfinite(std::abs(c[1](0, n - 1))));
  }
}

TEST_CASE("alpha and beta take any number without a cast", "[gemm]") {
  const DeviceBatch<double> one({Dense(1, 1, 1)});
  const DeviceBatch<double> c(1, 1, 1);
  const auto scaled_by = [&](const GemmOptions& options) {
    gemm(Exec(), one.matrices(), one.matrices(), c.matrices(), options);
    return c.read()[0](0, 0).real();
  };
  CHECK(scaled_by({.alpha = 2}) == 2);
  CHECK(scaled_by({.alpha = 3.0F}) == 3);
  CHECK(scaled_by({.alpha = std::size_t{4}}) == 4);
  CHECK(scaled_by({.alpha = std::complex<float>(5, 0)}) == 5);
  CHECK(scaled_by({.alpha = Kokkos::complex<double>(6, 0), .beta = 1L}) == 11);
  CHECK_THROWS_WITH(scaled_by({.beta = std::complex<double>(0, 1)}),
                    says("beta has an imaginary part"));
}

}  // namespace shoal::test
