#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Factored {
  Matrices factors;
  std::vector<int> info;
};

template <class T>
Factored factor(const Launch<Exec>& exec, const Matrices& a, Layout in = Layout::row,
                Layout out = Layout::row, Triangle triangle = Triangle::lower) {
  const int count = static_cast<int>(a.size());
  const DeviceBatch<T> device_a(a, in);
  const DeviceBatch<T> factors(count, a[0].rows(), a[0].cols(), out);
  const InfoBatch info(count, out);
  cholesky(exec, device_a.matrices(), factors.matrices(), info.scalars(), {.triangle = triangle});
  REQUIRE(device_a.read() == a);
  return {factors.read(), info.values()};
}

void require_factor_of(const Dense& a, const Dense& l, Precision precision) {
  REQUIRE(l == l.lower());
  for (int i = 0; i < l.rows(); ++i) REQUIRE((l(i, i).imag() == 0 && l(i, i).real() > 0));
  REQUIRE(precision.difference_ratio(l * l.adjoint(), a) < ratio_limit);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("cholesky factors from either triangle", "[cholesky]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const std::array scales{Real(1), precision.near_underflow(), precision.near_overflow()};

  for (const int n : orders(exec)) {
    const Matrices a = batch_of(count_for(n), [&](int i) {
      const Real condition = i % 2 == 0 ? 2 : 0.01L / precision.epsilon();
      return generate.positive_definite(n, condition, scales[i % scales.size()]);
    });
    for (int trial = 0; trial < 10; ++trial) {
      CAPTURE(n, trial);
      const bool upper = trial % 2 == 1;
      const Matrices named_triangle =
          batch_of(count_for(n), [&](int i) { return upper ? a[i].upper(nan) : a[i].lower(nan); });
      const auto [factors, info] =
          factor<TestType>(exec, named_triangle, layout_number(trial),
                           layout_number(trial < 5 ? trial : generate.integer(5)),
                           upper ? Triangle::upper : Triangle::lower);
      REQUIRE(info == std::vector<int>(a.size(), 0));
      for (std::size_t i = 0; i < a.size(); ++i) {
        require_factor_of(a[i], upper ? factors[i].adjoint() : factors[i], precision);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("cholesky in place keeps the other triangle", "[cholesky]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : kernel_orders(exec)) {
    Matrices a =
        batch_of(count_for(n), [&](int) { return generate.positive_definite(n).lower(7); });
    a[1](1, 1) = -1;
    const auto [expected, expected_info] = factor<TestType>(exec, a);
    for (const Layout layout : all_layouts) {
      CAPTURE(n, layout);
      const DeviceBatch<TestType> device_a(a, layout);
      const InfoBatch info(count_for(n));
      cholesky(exec, device_a.matrices(), device_a.matrices(), info.scalars());
      REQUIRE(info.values() == expected_info);
      REQUIRE(device_a.read() ==
              batch_of(count_for(n), [&factors = expected](int i) { return factors[i].lower(7); }));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("cholesky conjugates the right factor", "[cholesky]", Scalars) {
  if (!precision_of<TestType>.is_complex) return;
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    // As in LAPACK, the diagonal's imaginary part is not read.
    const Matrices a{Dense{{{4, nan}, {2, -2}}, {{2, 2}, {11, 5}}}.embedded(n, n, 1)};
    const Dense l = factor<TestType>(exec, a).factors[0];
    const Dense u = factor<TestType>(exec, a, Layout::row, Layout::row, Triangle::upper).factors[0];
    CHECK(precision.agree(l, Dense{{2, 0}, {{1, 1}, 3}}.embedded(n, n, 1)));
    CHECK(precision.agree(u, Dense{{2, {1, -1}}, {0, 3}}.embedded(n, n, 1)));

    const DeviceBatch<TestType> device_a(a);
    const DeviceBatch<TestType> device_l(1, n, n);
    cholesky(exec, transpose(adjoint(device_a.matrices())), device_l.matrices(),
             InfoBatch(1).scalars());
    CHECK(precision.agree(device_l.read()[0], l.adjoint().transposed()));
  }
}

TEMPLATE_LIST_TEST_CASE("cholesky flags bad matrices and no others", "[cholesky]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  const Dense good{{4, 2}, {2, 5}};
  const Matrices small{good,
                       {{4, 2}, {2, 1}},
                       {{1, 2}, {2, 1}},
                       Dense(2, 2, nan),
                       {{0, 0}, {0, -1}},
                       {{-1, 0}, {0, nan}},  // The non-finite entry counts, though it comes later.
                       {{infinity, 0}, {0, 1}},
                       {{1, 0}, {-infinity, 1}},
                       {{1, 0}, {precision.near_overflow(), 1}},  // Finite, but overflows.
                       good};
  for (const int n : kernel_orders(exec)) {
    for (const int offset : diagonal_offsets(n, 2)) {
      CAPTURE(n, offset);
      const auto [factors, info] =
          factor<TestType>(exec, batch_of(10, [&](int i) {
                             return precision.round(small[i].within_identity(n, offset));
                           }));

      const int last = offset + 2;
      CHECK(info == std::vector<int>{0, last, last, -1, last - 1, -1, -1, -1, last, 0});
      CHECK(precision.agree(factors[0], Dense{{2, 0}, {1, 2}}.within_identity(n, offset)));
      CHECK(factors[9] == factors[0]);
      for (int i = 1; i < 9; ++i) CHECK(factors[i].all_nan());
    }
  }
}

TEMPLATE_LIST_TEST_CASE("cholesky flags one bad entry among many good matrices", "[cholesky]",
                        Scalars) {
  SHOAL_EACH_PATH(exec);
  const Real bad = GENERATE(values({nan, infinity, -infinity}));
  constexpr int count = 53;
  for (int n = 2; n <= 4; ++n) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j <= i; ++j) {
        CAPTURE(bad, n, i, j);
        const int victim = (17 * i + 5 * j) % count;
        Matrices a(count, Dense::identity(n));
        a[victim](i, j) = bad;
        const auto [factors, info] = factor<TestType>(exec, a);
        for (int m = 0; m < count; ++m) {
          REQUIRE(info[m] == (m == victim ? info_not_finite : 0));
          REQUIRE((m == victim ? factors[m].all_nan() : factors[m] == a[m]));
        }
      }
    }
  }
}

}  // namespace shoal::test
