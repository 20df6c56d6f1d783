#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct LuResults {
  Matrices factors;
  Matrices pivots;
  std::vector<int> info;
};

template <class T>
LuResults lu_of(const Launch<Exec>& exec, const Matrices& a, Layout layout = Layout::row) {
  const DeviceBatch<T> in_place(a, layout);
  const DeviceBatch<int> pivots(size_of(a), std::min(a[0].rows(), a[0].cols()), 1, layout);
  const InfoBatch info(size_of(a));
  lu(exec, in_place.matrices(), in_place.matrices(), pivots.vectors(), info.scalars());
  return {in_place.read(), pivots.read(), info.values()};
}

Real lu_ratio(Dense a, const Dense& factors, const Dense& pivots, Precision precision) {
  const int k = pivots.rows();
  for (int step = 0; step < k; ++step) {
    const int row = static_cast<int>(pivots(step, 0).real());
    REQUIRE((step <= row && row < a.rows()));
    for (int j = 0; j < a.cols(); ++j) std::swap(a(step, j), a(row, j));
  }
  const Dense l = factors.block(0, 0, a.rows(), k).lower().with_diagonal(1);
  return precision.difference_ratio(l * factors.block(0, 0, k, a.cols()).upper(), a);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("lu factors the gallery", "[lu]", Scalars) {
  SHOAL_EACH_PATH_OF(lu, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = general_gallery(generate, m, n);
    const LuResults results = lu_of<TestType>(exec, a, layout_number(generate.integer(5)));
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(m, n, i);
      REQUIRE(lu_ratio(a[i], results.factors[i], results.pivots[i], precision) < ratio_limit);
      int first_zero = 0;
      for (int k = std::min(m, n); k > 0; --k) {
        if (results.factors[i](k - 1, k - 1) == Number(0)) first_zero = k;
      }
      REQUIRE(results.info[i] == first_zero);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("lu chooses LAPACK's pivots", "[lu]", Scalars) {
  SHOAL_EACH_PATH_OF(lu, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  // Larger orders have near ties, which rounding decides.
  for (int n = 1; n <= 20; ++n) {
    const Matrices a{generate.general(n + 3, n), Dense(n + 3, n, 1)};
    const LuResults results = lu_of<TestType>(exec, a);
    for (int i = 0; i < 2; ++i) {
      const lapack::Lu expected = lapack::lu(a[i]);
      CHECK(results.pivots[i] == expected.pivots);
      CHECK(results.info[i] == expected.info);
      CHECK(precision.difference_ratio(results.factors[i], expected.factors) < ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("lu takes the first of equal pivots at any order", "[lu]", Scalars) {
  SHOAL_EACH_PATH_OF(lu, exec);
  Generator generate(precision_of<TestType>);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    // Shuffled rows of a triangle of ones: each column ties, and the arithmetic is exact.
    Dense a = Dense(n, n, 1).lower();
    for (int i = n - 1; i > 0; --i) {
      const int other = generate.integer(i + 1);
      for (int j = 0; j < n; ++j) std::swap(a(i, j), a(other, j));
    }
    const lapack::Lu expected = lapack::lu(a);
    const LuResults results = lu_of<TestType>(exec, {a});
    CHECK(results.pivots[0] == expected.pivots);
    CHECK(results.factors[0] == expected.factors);
  }
}

TEMPLATE_LIST_TEST_CASE("lu completes for a singular matrix, and flags a non-finite one", "[lu]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(lu, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Matrices small{{{0, 1, 2}, {0, 3, 4}, {0, 5, 7}},
                       {{1, 2}, {2, 4}},
                       {{0x1p-40L, 0}, {0, 1}},
                       {{0, 0}, {0, nan}}};
  for (const int n : kernel_orders(exec)) {
    for (const int offset : diagonal_offsets(n, 3)) {
      CAPTURE(n, offset);
      const Matrices a = batch_of(4, [&](int i) { return small[i].within_identity(n, offset); });
      const LuResults results = lu_of<TestType>(exec, a);
      CHECK(results.info == std::vector<int>{offset + 1, offset + 2, 0, -1});
      for (int i = 0; i < 3; ++i) {
        CHECK(lu_ratio(a[i], results.factors[i], results.pivots[i], precision) < ratio_limit);
      }
      CHECK(results.factors[3].all_nan());
      CHECK(results.pivots[3] == Dense::tabulate(n, 1, [](int i, int) { return i; }));
    }
  }
}

}  // namespace shoal::test
