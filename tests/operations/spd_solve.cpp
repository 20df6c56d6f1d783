#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("spd_solve is backward stable at any scale", "[spd_solve]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const Real condition = precision.is_single ? 1e5 : 1e12;
  const std::array scales{Real(1), precision.near_underflow(), precision.near_overflow()};

  for (const int n : orders(exec)) {
    for (const int k : {0, 1, 9, 35}) {
      const int count = k > 9 ? 3 : count_for(n);
      const bool upper = generate.integer(2) == 1;
      const Layout layout = layout_number(generate.integer(5));
      CAPTURE(n, k, upper, layout);
      const SpdSolveOptions options{.triangle = upper ? Triangle::upper : Triangle::lower};
      const Matrices a = batch_of(count, [&](int i) {
        return generate.positive_definite(n, condition, scales[i % scales.size()]);
      });
      const Matrices named_triangle =
          batch_of(count, [&](int i) { return upper ? a[i].upper(nan) : a[i].lower(nan); });
      const Matrices b =
          batch_of(count, [&](int i) { return precision.round(a[i] * generate.general(n, k)); });

      const DeviceBatch<TestType> device_a(named_triangle, layout);
      const DeviceBatch<TestType> device_b(b, layout);
      const DeviceBatch<TestType> device_x(count, n, k, layout_number(generate.integer(5)));
      const InfoBatch info(count, layout);
      spd_solve(exec, device_a.matrices(), device_b.matrices(), device_x.matrices(), info.scalars(),
                options);
      REQUIRE(info.all_zero());
      REQUIRE(device_a.read() == named_triangle);
      const Matrices x = device_x.read();
      for (int i = 0; i < count; ++i)
        REQUIRE(precision.solve_ratio(a[i], x[i], b[i]) < ratio_limit);

      spd_solve(exec, device_a.matrices(), device_b.matrices(), device_b.matrices(), info.scalars(),
                options);
      REQUIRE(device_b.read() == x);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("spd_solve flags bad systems and no others", "[spd_solve]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  const int k = many_columns(exec);
  for (const int n : kernel_orders(exec)) {
    for (const int offset : diagonal_offsets(n, 2)) {
      CAPTURE(n, offset);
      const Dense good = Dense{{4, 2}, {2, 5}}.within_identity(n, offset);
      const Dense indefinite = Dense{{1, 2}, {2, 1}}.within_identity(n, offset);
      const Matrices a{good, indefinite, Dense(n, n, nan), good, indefinite, good};
      Matrices b(a.size(), good * Dense(n, k, 1));
      b[3](0, k - 1) = infinity;
      b[4](n - 1, 0) = nan;

      const DeviceBatch<TestType> device_a(a);
      const DeviceBatch<TestType> in_place(b);
      const InfoBatch info(6);
      spd_solve(exec, device_a.matrices(), in_place.matrices(), in_place.matrices(),
                info.scalars());

      const Matrices x = in_place.read();
      CHECK(info.values() == std::vector<int>{0, offset + 2, -1, -1, -1, 0});
      CHECK(precision.agree(x[0], Dense(n, k, 1)));
      CHECK(x[5] == x[0]);
      for (int i = 1; i < 5; ++i) CHECK(x[i].all_nan());
    }
  }
}

TEMPLATE_LIST_TEST_CASE("spd_solve takes one matrix and many vectors", "[spd_solve]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    constexpr int count = 70;
    constexpr int spoiled = 40;
    const Dense a = generate.positive_definite(n);
    Matrices b = generate.general(count, n, 1);
    b[spoiled](1, 0) = nan;

    const DeviceBatch<TestType> device_a({a});
    const DeviceBatch<TestType> device_b(b);
    const DeviceBatch<TestType> device_x(count, n, 1);
    const InfoBatch info(count);
    spd_solve(exec, broadcast(device_a.matrix(0)), device_b.vectors(), device_x.vectors(),
              info.scalars());

    std::vector<int> expected_info(count, 0);
    expected_info[spoiled] = info_not_finite;
    CHECK(info.values() == expected_info);
    const Matrices x = device_x.read();
    for (int i = 0; i < count; ++i) {
      REQUIRE((i == spoiled ? x[i].all_nan() : precision.solve_ratio(a, x[i], b[i]) < ratio_limit));
    }
  }
}

}  // namespace shoal::test
