#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("gemv, outer and gram match the reference", "[products]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes()) {
    const Layout layout = layout_number(generate.integer(5));
    CAPTURE(m, n, layout);
    const Matrices a = generate.general(3, m, n);
    const Matrices x = generate.general(3, n, 1);
    const Matrices y = generate.general(3, m, 1);
    const DeviceBatch<TestType> device_a(a, layout);
    const DeviceBatch<TestType> device_x(x, layout);
    const DeviceBatch<TestType> device_y(y, layout);
    const int size = std::max(m, n);
    const auto require_near = [&](const DeviceBatch<TestType>& actual, const Dense& expected) {
      REQUIRE(precision.ratio((actual.read()[2] - expected).norm(), size, size) < ratio_limit);
    };

    const DeviceBatch<TestType> updated(y, layout);
    gemv(exec, device_a.matrices(), device_x.vectors(), updated.vectors(),
         {.alpha = 2, .beta = -1});
    require_near(updated, Number(2) * (a[2] * x[2]) - y[2]);
    const DeviceBatch<TestType> from_nan(3, n, 1, layout);
    gemv(exec, adjoint(device_a.matrices()), device_y.vectors(), from_nan.vectors());
    require_near(from_nan, a[2].adjoint() * y[2]);

    const DeviceBatch<TestType> rank_one(3, m, n, layout);
    outer(exec, device_y.vectors(), device_x.vectors(), rank_one.matrices());
    require_near(rank_one, y[2] * x[2].transposed());
    outer(exec, device_y.vectors(), device_x.vectors(), rank_one.matrices(),
          {.beta = 1, .conjugate = true});
    require_near(rank_one, y[2] * (x[2].transposed() + x[2].adjoint()));

    const DeviceBatch<TestType> of_columns(3, n, n, layout);
    const DeviceBatch<TestType> of_rows(3, m, m, layout);
    gram(exec, device_a.matrices(), of_columns.matrices());
    gram(exec, device_a.matrices(), of_rows.matrices(), {.of = GramOf::rows});
    require_near(of_columns, a[2].adjoint() * a[2]);
    require_near(of_rows, a[2] * a[2].adjoint());
    REQUIRE(of_columns.read()[0] == of_columns.read()[0].adjoint());
    REQUIRE(of_rows.read()[0] == of_rows.read()[0].adjoint());
  }
}

TEMPLATE_LIST_TEST_CASE("gemv takes any shape in every layout", "[products]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const std::vector<Shape> shapes{{4, 4},    {8, 16},  {32, 64}, {128, 16}, {16, 128},
                                  {129, 67}, {1, 200}, {200, 1}, {5, 300}};
  for (const Shape shape : shapes) {
    const int m = shape.rows;
    const int n = shape.cols;
    const int count = count_for(std::max(m, n));
    const Matrices a = generate.general(count, m, n);
    const Matrices x = generate.general(count, n, 1);
    const Matrices y = generate.general(count, m, 1);
    const Matrices forward =
        batch_of(count, [&](int i) { return Number(2) * (a[i] * x[i]) - y[i]; });
    const Matrices backward = batch_of(count, [&](int i) { return a[i].adjoint() * y[i]; });
    const auto require_near = [&](const Matrices& actual, const Matrices& expected) {
      for (int i = 0; i < count; ++i) {
        REQUIRE(precision.ratio((actual[i] - expected[i]).norm(), m, n) < ratio_limit);
      }
    };

    for (const Layout layout : all_layouts) {
      CAPTURE(m, n, layout);
      const DeviceBatch<TestType> device_a(a, layout);
      const DeviceBatch<TestType> device_x(x, layout);
      const DeviceBatch<TestType> device_y(y, layout);
      const DeviceBatch<TestType> from_nan(count, n, 1, layout);
      gemv(exec, adjoint(device_a.matrices()), device_y.vectors(), from_nan.vectors());
      require_near(from_nan.read(), backward);
      gemv(exec, device_a.matrices(), device_x.vectors(), device_y.vectors(),
           {.alpha = 2, .beta = -1});
      require_near(device_y.read(), forward);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("gemv with both coefficients zero reads nothing", "[products]", Scalars) {
  SHOAL_EACH_PATH(exec);
  for (const int n : kernel_orders(exec)) {
    const DeviceBatch<TestType> nans(2, n, n);
    const DeviceBatch<TestType> y(2, n, 1);
    gemv(exec, nans.matrices(), nans.vectors(), y.vectors(), {.alpha = 0});
    CHECK(y.read()[1] == Dense(n, 1));
  }
}

TEMPLATE_LIST_TEST_CASE("dot, vdot and trace match the reference", "[products]", Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes()) {
    CAPTURE(m, n);
    const Layout layout = layout_number(generate.integer(5));
    const Matrices x = generate.general(2, m, 1);
    const Matrices y = generate.general(1, m, 1);
    const Matrices a = generate.general(2, m, n);
    const DeviceBatch<TestType> device_x(x, layout);
    const DeviceBatch<TestType> device_y(y, layout);
    const DeviceBatch<TestType> result(2, 1, 1, layout);
    const int length = m;
    const auto require_near = [&](const Dense& expected) {
      REQUIRE(precision.ratio((result.read()[1] - expected).norm(), length, length) < ratio_limit);
    };

    dot(Exec(), device_x.vectors(), device_y.vectors(), result.scalars());
    require_near(x[1].transposed() * y[0]);
    vdot(Exec(), device_x.vectors(), device_y.vectors(), result.scalars());
    require_near(x[1].adjoint() * y[0]);

    Number diagonal = 0;
    for (int i = 0; i < std::min(m, n); ++i) diagonal += a[1](i, i);
    const DeviceBatch<TestType> device_a(a, layout);
    trace(Exec(), device_a.matrices(), result.scalars());
    require_near(Dense(1, 1, diagonal));
    trace(Exec(), adjoint(device_a.matrices()), result.scalars());
    require_near(Dense(1, 1, std::conj(diagonal)));
  }
}

}  // namespace shoal::test
