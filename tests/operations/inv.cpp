#include <limits>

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

TEMPLATE_LIST_TEST_CASE(
    "tiny inverses have the same bits with gaps or without, whatever one entry holds", "[inv]",
    Scalars) {
  using Limits = std::numeric_limits<decltype(std::abs(TestType()))>;
  Generator generate(precision_of<TestType>);
  for (const int n : {2, 3, 4}) {
    CAPTURE(n);
    // Each odd matrix has ordinary neighbours, since a whole SIMD vector may take another kernel.
    Matrices a;
    const auto add = [&](const Dense& odd) {
      const Matrices ordinary = generate.general(16, n, n);
      a.insert(a.end(), ordinary.begin(), ordinary.end());
      a.push_back(odd);
    };
    for (const Real value :
         {Real(nan), Real(infinity), Real(0), Real(-Limits::max()), Real(Limits::max() / 300),
          Real(Limits::max() / 5000), Real(Limits::denorm_min())}) {
      for (int place = 0; place < n * n; ++place) {
        for (Dense odd : {generate.general(1, n, n)[0], Dense::identity(n)}) {
          odd(place / n, place % n) = value;
          add(odd);
        }
      }
    }
    for (int tie = 0; tie < 8; ++tie) {
      Dense odd = generate.general(1, n, n)[0];
      for (int i = tie % 2; i < n; ++i) odd(i, 0) = i % 2 == 0 ? 3 : -3;
      add(odd);
    }

    const auto inverses_in = [&](Layout layout) {
      const DeviceBatch<TestType> in_place(a, layout);
      const InfoBatch info(size_of(a));
      inv(Exec(), in_place.matrices(), in_place.matrices(), info.scalars());
      return std::pair(Outcome{in_place.read()}, info.values());
    };
    const auto expected = inverses_in(Layout::padded);
    CHECK((inverses_in(Layout::row) == expected));
    CHECK((inverses_in(Layout::batch) == expected));

    // The input and the output need not have the same strides.
    const auto transposed_inverses = [&](Layout from, Layout to) {
      const DeviceBatch<TestType> input(a, from), x(size_of(a), n, n, to);
      const InfoBatch info(size_of(a));
      inv(Exec(), transpose(input.matrices()), x.matrices(), info.scalars());
      return std::pair(Outcome{x.read()}, info.values());
    };
    const auto transposed = transposed_inverses(Layout::padded, Layout::padded);
    CHECK((transposed_inverses(Layout::batch, Layout::batch) == transposed));
    CHECK((transposed_inverses(Layout::batch, Layout::row) == transposed));
    CHECK((transposed_inverses(Layout::row, Layout::batch) == transposed));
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
