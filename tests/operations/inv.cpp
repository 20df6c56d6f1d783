#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("inv has a small left residual, and works in place", "[inv]", Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders()) {
    const Matrices a = invertible_gallery(generate, n);
    const DeviceBatch<TestType> in_place(a, layout_number(generate.integer(5)));
    const InfoBatch info(size_of(a));
    inv(Exec(), in_place.matrices(), in_place.matrices(), info.scalars());
    REQUIRE(info.all_zero());
    const Matrices x = in_place.read();
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(n, i);
      REQUIRE(precision.solve_ratio(x[i], a[i], Dense::identity(n)) < ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("inv flags as lu does", "[inv]", Scalars) {
  const DeviceBatch<TestType> a(
      {Dense{{0, 1, 2}, {0, 3, 4}, {0, 5, 7}}, Dense::identity(3), Dense(3, 3, infinity)});
  const DeviceBatch<TestType> x(3, 3, 3);
  const InfoBatch info(3);
  inv(Exec(), a.matrices(), x.matrices(), info.scalars());
  CHECK(info.values() == std::vector<int>{1, 0, -1});
  CHECK(x.read() == Matrices{Dense(3, 3, nan), Dense::identity(3), Dense(3, 3, nan)});
}

TEST_CASE("inv takes 131,073 matrices", "[inv][large]") {
  constexpr int count = 131'073;
  const DeviceBatch<double> a(batch_of(count, [](int i) { return Dense{{1, 0}, {Real(i), 1}}; }));
  const InfoBatch info(count);
  inv(Exec(), a.matrices(), a.matrices(), info.scalars());
  CHECK(info.all_zero());
  const Matrices x = a.read();
  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += !precision_of<double>.agree(x[i], {{1, 0}, {Real(-i), 1}});
  CHECK(wrong == 0);
}

}  // namespace shoal::test
