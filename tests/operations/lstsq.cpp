#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Fitted {
  Matrices x;
  std::vector<int> rank;
  std::vector<int> info;
};

template <class T>
Fitted fitted(const Launch<Exec>& exec, const Matrices& a, const Matrices& b,
              const LstsqOptions& options = {}, Layout layout = Layout::row) {
  const DeviceBatch<T> x(size_of(b), a[0].cols(), b[0].cols(), layout);
  const InfoBatch rank(size_of(b));
  const InfoBatch info(size_of(b));
  lstsq(exec, DeviceBatch<T>(a, layout).matrices(), DeviceBatch<T>(b, layout).matrices(),
        x.matrices(), rank.scalars(), info.scalars(), options);
  return {x.read(), rank.values(), info.values()};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("lstsq gives LAPACK's solution and rank", "[lstsq]", Scalars) {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = clear_rank_gallery(generate, m, n);
    const int rows = m;
    const Matrices b = batch_of(size_of(a), [&](int i) {
      return precision.round(Number(a[i].norm()) * generate.general(rows, 2));
    });
    const Fitted results =
        fitted<TestType>(exec, a, b, {.rtol = 0.001}, layout_number(generate.integer(5)));
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(m, n, i);
      const lapack::LeastSquares expected = lapack::least_squares(a[i], b[i], 0.001);
      REQUIRE(results.info[i] == 0);
      REQUIRE(results.rank[i] == expected.rank);
      // With a residual, the solution is as sensitive as the square of the condition number.
      const Real sensitivity = 100 * std::max<Real>(expected.x.norm(), 1);
      REQUIRE(precision.ratio((results.x[i] - expected.x).norm(), std::max(m, n), sensitivity) <
              ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("lstsq solves consistent systems of any condition", "[lstsq]", Scalars) {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = general_gallery(generate, m, n);
    const Dense given_x = generate.general(n, 1);
    const Matrices b = batch_of(size_of(a), [&](int i) { return precision.round(a[i] * given_x); });
    const Fitted results = fitted<TestType>(exec, a, b);
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(m, n, i);
      const Real size = a[i].norm() * std::max(results.x[i].norm(), given_x.norm());
      REQUIRE(precision.ratio((a[i] * results.x[i] - b[i]).norm(), std::max(m, n), size) <
              ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("lstsq gives the solution of least norm", "[lstsq]", Scalars) {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Fitted tall =
      fitted<TestType>(exec, {Dense{{1, 2}, {2, 4}, {2, 4}}}, {Dense::column({7, 9, 10})});
  CHECK(tall.rank[0] == 1);
  CHECK(precision.agree(tall.x[0], Dense::column({1, 2})));
  CHECK(precision.agree(fitted<TestType>(exec, {Dense(1, 2, 1)}, {Dense(1, 1, 2)}).x[0],
                        Dense(2, 1, 1)));

  const Matrices null_column{Dense{{0, 3}, {0, 1}}};
  CHECK(fitted<TestType>(exec, null_column, {Dense::column({1, 0})}, {.rtol = 0}).rank[0] == 1);

  // Each entry of X is representable, but its norm is not.
  const Real largest = precision.is_single ? 0x1.cp127L : 0x1.cp1023L;
  const Fitted huge =
      fitted<TestType>(exec, {Dense{{0.5, 0.5}, {0.5, -0.5}}}, {Dense::column({largest, 0})});
  CHECK(precision.agree(huge.x[0], Dense(2, 1, largest)));
}

TEMPLATE_LIST_TEST_CASE("lstsq shares a matrix, and flags bad systems alone", "[lstsq]", Scalars) {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  Generator generate(precision_of<TestType>);
  const Dense a = generate.general(6, 3);
  Matrices b = generate.general(9, 6, 2);
  b[4](5, 1) = infinity;
  const Fitted shared = fitted<TestType>(exec, {a}, b);
  CHECK(shared.x == fitted<TestType>(exec, Matrices(9, a), b).x);
  CHECK(shared.rank == std::vector<int>{3, 3, 3, 3, 0, 3, 3, 3, 3});
  CHECK(shared.info == std::vector<int>{0, 0, 0, 0, -1, 0, 0, 0, 0});
  CHECK(shared.x[4].all_nan());
  CHECK(fitted<TestType>(exec, {Dense(6, 3, nan)}, {b[0]}).info[0] == info_not_finite);
}

TEMPLATE_LIST_TEST_CASE("lstsq with many right-hand sides of very different sizes", "[lstsq]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const int columns = many_columns(exec);
  for (const auto [m, n] : {Shape{60, 10}, Shape{5, 9}}) {
    const int k = std::min(m, n);
    const Dense a = generate.with_singular_values(m, n, geometric_spectrum(k, 3));
    const Dense sizes = Dense::tabulate(columns, 1, [&](int j, int) {
      return j % 2 == 0 ? precision.near_underflow() : precision.near_overflow();
    });
    Matrices b(2, precision.round(generate.general(m, columns).columns_times(sizes)));
    b[1](m - 1, columns - 1) = nan;
    const Fitted results = fitted<TestType>(exec, {a, a}, b);
    CHECK(results.info == std::vector<int>{0, info_not_finite});
    CHECK(results.x[1].all_nan());
    const Dense expected = lapack::least_squares(a, Dense::identity(m), 0.001).x * b[0];
    for (int j = 0; j < columns; ++j) {
      CAPTURE(m, n, j);
      REQUIRE(precision.difference_ratio(results.x[0].block(0, j, n, 1),
                                         expected.block(0, j, n, 1)) < ratio_limit);
    }
  }
}

TEST_CASE("lstsq may write X over B's leading rows", "[lstsq]") {
  SHOAL_EACH_PATH_OF(lstsq, exec);
  Generator generate(precision_of<double>);
  for (const auto [m, n] : {Shape{5, 2}, Shape{2, 5}, Shape{5, 1}}) {
    const Matrices a = generate.general(4, m, n);
    const DeviceBatch<double> device_a(a);
    const DeviceBatch<double> both(generate.general(4, 5, 3));
    const Matrices before = both.read();
    const auto rows = [&](int first, int count) {
      return strided<Exec>(both.data() + 3 * first, {4, count, 3}, {15, 3, 1});
    };
    const InfoBatch rank(4);
    const InfoBatch info(4);
    lstsq(exec, device_a.matrices(), rows(0, m), rows(0, n), rank.scalars(), info.scalars());
    CHECK(both.read()[3].block(0, 0, n, 3) ==
          fitted<double>(exec, {a[3]}, {before[3].block(0, 0, m, 3)}).x[0]);
    if (m > n) {
      CHECK_THROWS_WITH(
          lstsq(exec, device_a.matrices(), rows(0, m), rows(1, n), rank.scalars(), info.scalars()),
          says("X overlaps B"));
    }
  }
}

}  // namespace shoal::test
