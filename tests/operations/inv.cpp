#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("inv has a small left residual, and works in place", "[inv]", Scalars) {
  SHOAL_EACH_PATH_OF(inv, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    const Matrices a = invertible_gallery(generate, n);
    const DeviceBatch<TestType> in_place(a, layout_number(generate.integer(5)));
    const InfoBatch info(size_of(a));
    inv(exec, in_place.matrices(), in_place.matrices(), info.scalars());
    REQUIRE(info.all_zero());
    const Matrices x = in_place.read();
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(n, i);
      REQUIRE(precision.solve_ratio(x[i], a[i], Dense::identity(n)) < ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("inv stays in range where the inverse does", "[inv]", Scalars) {
  SHOAL_EACH_PATH_OF(inv, exec);
  const Real large = precision_of<TestType>.is_single ? 0x1p70L : 0x1p530L;
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    // The first row over the last pivot is out of range.
    Dense a = Dense::identity(n);
    Dense expected = a;
    a(0, 0) = a(0, n - 1) = expected(n - 1, n - 1) = large;
    a(n - 1, n - 1) = expected(0, 0) = 1 / large;
    expected(0, n - 1) = -large;
    const DeviceBatch<TestType> in_place({a});
    const InfoBatch info(1);
    inv(exec, in_place.matrices(), in_place.matrices(), info.scalars());
    CHECK(info.all_zero());
    CHECK(in_place.read()[0] == expected);
  }
}

TEMPLATE_LIST_TEST_CASE("inv flags as lu does", "[inv]", Scalars) {
  SHOAL_EACH_PATH_OF(inv, exec);
  const Dense singular{{0, 1, 2}, {0, 3, 4}, {0, 5, 7}};
  for (const int n : kernel_orders(exec)) {
    for (const int offset : diagonal_offsets(n, 3)) {
      CAPTURE(n, offset);
      const DeviceBatch<TestType> a({singular.within_identity(n, offset), Dense::identity(n),
                                     Dense(3, 3, infinity).within_identity(n, offset)});
      const DeviceBatch<TestType> x(3, n, n);
      const InfoBatch info(3);
      inv(exec, a.matrices(), x.matrices(), info.scalars());
      CHECK(info.values() == std::vector<int>{offset + 1, 0, -1});
      CHECK(x.read() == Matrices{Dense(n, n, nan), Dense::identity(n), Dense(n, n, nan)});
    }
  }
}

TEST_CASE("inv takes 131,073 matrices", "[inv][large]") {
  SHOAL_EACH_PATH_OF(inv, exec);
  constexpr int count = 131'073;
  const DeviceBatch<double> a(batch_of(count, [](int i) { return Dense{{1, 0}, {Real(i), 1}}; }));
  const InfoBatch info(count);
  inv(exec, a.matrices(), a.matrices(), info.scalars());
  CHECK(info.all_zero());
  const Matrices x = a.read();
  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += !precision_of<double>.agree(x[i], {{1, 0}, {Real(-i), 1}});
  CHECK(wrong == 0);
}

}  // namespace shoal::test
