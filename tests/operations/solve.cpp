#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Solved {
  Matrices x;
  std::vector<int> info;
};

template <class T>
Solved solved(const Launch<Exec>& exec, const Matrices& a, const Matrices& b,
              Layout layout = Layout::row) {
  const DeviceBatch<T> device_a(a, layout);
  const DeviceBatch<T> in_place(b, layout);
  const InfoBatch info(size_of(b), layout);
  solve(exec, device_a.matrices(), in_place.matrices(), in_place.matrices(), info.scalars());
  REQUIRE(device_a.read() == a);
  return {in_place.read(), info.values()};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("solve is backward stable on the gallery", "[solve]", Scalars) {
  SHOAL_EACH_PATH_OF(solve, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    Matrices a = invertible_gallery(generate, n);
    if (!precision.is_single)
      a.push_back(generate.with_singular_values(n, n, geometric_spectrum(n, 1e12)));
    for (const int k : extended_for_cuda(exec, {0, 1, 19}, {n <= 16 ? many_columns(exec) : n})) {
      const Matrices b = batch_of(
          size_of(a), [&](int i) { return precision.round(a[i] * generate.general(n, k)); });
      const Solved results = solved<TestType>(exec, a, b, layout_number(generate.integer(5)));
      for (int i = 0; i < size_of(a); ++i) {
        CAPTURE(n, k, i);
        REQUIRE(results.info[i] == 0);
        REQUIRE(precision.solve_ratio(a[i], results.x[i], b[i]) < ratio_limit);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("solve pivots, and stays in range", "[solve]", Scalars) {
  SHOAL_EACH_PATH_OF(solve, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Number direction(1, precision.is_complex ? 1 : 0);
  const Real largest = precision.is_single ? 0x1.8p127L : 0x1.8p1023L;
  const Real subnormal = precision.is_single ? 0x1p-147L : 0x1p-1072L;
  const Real tiny = precision.near_underflow();
  const Real small = precision.is_single ? 0x1p-66L : 0x1p-530L;
  const Real near_largest = precision.is_single ? 0x1p123L : 0x1p1019L;
  struct Case {
    Dense a;
    Dense b;
    Dense x;
    /// The rest of the diagonal, when the case is embedded.
    Real scale = 1;
  };
  const std::vector<Case> cases{
      {{{0, 4}, {5, 0}}, Dense::column({8, 15}), Dense::column({3, 2})},
      {{{1e-20L, 1}, {1, 1}}, Dense::column({1, 2}), Dense::column({1, 1})},
      {Dense(1, 1, 0x1p80L * direction), Dense(1, 1, 0x1p81L), Dense(1, 1, Real(2) / direction)},
      // Elimination would overflow, and then lose every digit.
      {{{largest, largest}, {-largest, largest}},
       Dense::column({largest, 0}),
       Dense::column({0.5, 0.5})},
      {Number(subnormal) * Dense{{3, 1}, {1, 2}}, Number(subnormal) * Dense::column({5, 5}),
       Dense::column({1, 2}), subnormal},
      // Scaling B all the way up to one, or A down without B, would overflow X.
      {{{small, 1}, {0, small}},
       Dense::column({0, tiny}),
       Dense::column({-tiny / small / small, tiny / small})},
      {{{largest, 0}, {0, 1 / near_largest}},
       Dense::column({0, 1}),
       Dense::column({0, near_largest})},
      // Scaling the large entry to one would flush the small one to zero.
      {{{1 / tiny, 0}, {0, tiny}}, Dense::column({1 / tiny, tiny}), Dense::column({1, 1})}};
  for (const int n : kernel_orders(exec)) {
    for (const Case& given : cases) {
      CAPTURE(n, given.a);
      const Solved results = solved<TestType>(
          exec, {precision.round(given.a.embedded(n, n, given.scale))}, {given.b.embedded(n, 1)});
      CHECK(precision.agree(results.x[0], given.x.embedded(n, 1)));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("solve and spd_solve keep each column of B in range", "[solve][spd_solve]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(solve, exec);
  constexpr Precision precision = precision_of<TestType>;
  const bool by_cholesky = GENERATE(false, true);
  const Real huge = precision.is_single ? 0x1p126L : 0x1p1022L;
  const Real tiny = 16 / huge / 3;
  const Dense laplacian{{2, -1}, {-1, 2}};
  struct Case {
    Dense a;
    Dense x;
  };
  const std::vector<Case> cases{
      // The terms of A·X overflow, though they cancel to a B that is in range.
      {Number(huge / 1024) * Dense{{1, 1}, {1, 1 + 0x1p-12L}}, Dense::column({-0x1p13L, 0x1p13L})},
      {Number(huge) * laplacian, Dense::column({3, 3})},
      // At the first column's scale the second would vanish.
      {laplacian, {{3 * huge, tiny}, {3 * huge, tiny}}}};
  for (const int n : kernel_orders(exec)) {
    for (const Case& given : cases) {
      CAPTURE(n, given.a, by_cholesky);
      const int k = given.x.cols();
      const DeviceBatch<TestType> a({given.a.embedded(n, n, 1)});
      const DeviceBatch<TestType> x({precision.round((given.a * given.x).embedded(n, k))});
      const InfoBatch info(1);
      if (by_cholesky) {
        spd_solve(exec, a.matrices(), x.matrices(), x.matrices(), info.scalars());
      } else {
        solve(exec, a.matrices(), x.matrices(), x.matrices(), info.scalars());
      }
      CHECK(info.all_zero());
      for (int j = 0; j < k; ++j) {
        CHECK(precision.agree(x.read()[0].block(n - 2, j, 2, 1), given.x.block(0, j, 2, 1)));
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("solve flags bad systems and no others", "[solve]", Scalars) {
  SHOAL_EACH_PATH_OF(solve, exec);
  const int k = many_columns(exec);
  for (const int n : kernel_orders(exec)) {
    for (const int offset : diagonal_offsets(n, 2)) {
      CAPTURE(n, offset);
      const Dense good = Dense::identity(n);
      const Dense singular = Dense{{1, 2}, {2, 4}}.within_identity(n, offset);
      Matrices b(6, Dense(n, k, 1));
      b[3](0, k - 1) = infinity;
      b[4](0, k - 1) = nan;
      const Solved results =
          solved<TestType>(exec, {good, singular, Dense(n, n, nan), good, singular, good}, b);
      CHECK(results.info == std::vector<int>{0, offset + 2, -1, -1, -1, 0});
      for (int i = 0; i < 6; ++i) CHECK(results.x[i] == Dense(n, k, i % 5 == 0 ? 1 : nan));
    }
  }
}

TEST_CASE("one bad column among thousands flags its whole system", "[solve]") {
  SHOAL_EACH_PATH_OF(solve, exec);
  for (const auto& [n, k] : {std::pair{3, 3000}, std::pair{34, 600}}) {
    CAPTURE(n, k);
    const Dense good = Dense::identity(n);
    const Dense singular = Dense{{1, 2}, {2, 4}}.within_identity(n, 0);
    Matrices b(4, Dense(n, k, 1));
    b[1](n - 1, k / 2) = b[3](0, k - 1) = nan;
    const Solved results = solved<double>(exec, {good, good, singular, singular}, b);
    CHECK(results.info == std::vector<int>{0, -1, 2, -1});
    for (int i = 0; i < 4; ++i) CHECK(results.x[i] == Dense(n, k, i == 0 ? 1 : nan));
  }
}

TEMPLATE_LIST_TEST_CASE("a broadcast matrix solves as its copies would", "[solve]", Scalars) {
  SHOAL_EACH_PATH_OF(solve, exec);
  Generator generate(precision_of<TestType>);
  for (const int n : extended_for_cuda(exec, {5, 70}, {16, 27, 40})) {
    const Dense a = generate.general(n, n);
    Matrices b = generate.general(40, n, 1);
    b[7](0, 0) = nan;
    const Solved shared = solved<TestType>(exec, {a}, b);
    const Solved copied = solved<TestType>(exec, Matrices(40, a), b);
    CHECK(shared.x == copied.x);
    CHECK(shared.info == copied.info);
  }
}

}  // namespace shoal::test
