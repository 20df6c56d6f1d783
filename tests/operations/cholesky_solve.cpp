#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("cholesky_solve solves with either path's factor", "[cholesky_solve]",
                        Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const Real condition = precision.is_single ? 1e5 : 1e12;

  for (const int n : orders(exec)) {
    for (const int k : {1, 10}) {
      const int count = count_for(n);
      const Triangle triangle = generate.integer(2) == 0 ? Triangle::lower : Triangle::upper;
      const Layout layout = layout_number(generate.integer(5));
      CAPTURE(n, k, triangle, layout);
      const Matrices a =
          batch_of(count, [&](int) { return generate.positive_definite(n, condition); });
      const Matrices b =
          batch_of(count, [&](int i) { return precision.round(a[i] * generate.general(n, k)); });

      // In place, so the triangle that must not be read still holds A.
      const DeviceBatch<TestType> factor(a, layout);
      const InfoBatch info(count);
      cholesky(on(k == 1 ? Path::fast : Path::portable), factor.matrices(), factor.matrices(),
               info.scalars(), {.triangle = triangle});
      REQUIRE(info.all_zero());

      const DeviceBatch<TestType> device_b(b, layout);
      const DeviceBatch<TestType> device_x(count, n, k, layout_number(generate.integer(5)));
      cholesky_solve(exec, factor.matrices(), device_b.matrices(), device_x.matrices(),
                     {.triangle = triangle});
      const Matrices x = device_x.read();
      for (int i = 0; i < count; ++i)
        REQUIRE(precision.solve_ratio(a[i], x[i], b[i]) < ratio_limit);

      cholesky_solve(exec, factor.matrices(), device_b.matrices(), device_b.matrices(),
                     {.triangle = triangle});
      REQUIRE(device_b.read() == x);
    }
  }
}

}  // namespace shoal::test
