#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct PseudoInverted {
  Matrices x;
  std::vector<int> rank;
  std::vector<int> info;
};

template <class T>
PseudoInverted pseudo_inverted(const Launch<Exec>& exec, const Matrices& a,
                               const PinvOptions& options = {}) {
  const DeviceBatch<T> device_a(a, Layout::padded);
  const DeviceBatch<T> x(size_of(a), a[0].cols(), a[0].rows(), Layout::padded);
  const InfoBatch rank(size_of(a));
  const InfoBatch info(size_of(a));
  const InfoBatch rank_info(size_of(a));
  pinv(exec, device_a.matrices(), x.matrices(), info.scalars(), options);
  matrix_rank(exec, device_a.matrices(), rank.scalars(), rank_info.scalars(),
              {.rtol = options.rtol,
               .atol = options.atol,
               .hermitian = options.hermitian,
               .triangle = options.triangle});
  REQUIRE(rank_info.values() == info.values());
  return {x.read(), rank.values(), info.values()};
}

void require_pseudo_inverse(const Dense& a, const Dense& x, int rank, Precision precision) {
  constexpr Real condition = 10;
  const lapack::LeastSquares expected = lapack::least_squares(a, Dense::identity(a.rows()), 0.001);
  REQUIRE(rank == expected.rank);
  REQUIRE(precision.difference_ratio(x, expected.x) < ratio_limit * condition);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("pinv and matrix_rank agree with LAPACK", "[pinv]", Scalars) {
  SHOAL_EACH_PATH_OF(pinv, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = clear_rank_gallery(generate, m, n);
    const PseudoInverted results = pseudo_inverted<TestType>(exec, a);
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(m, n, i);
      require_pseudo_inverse(a[i], results.x[i], results.rank[i], precision);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("the hermitian option reads one triangle", "[pinv]", Scalars) {
  SHOAL_EACH_PATH_OF(pinv, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    CAPTURE(n);
    std::vector<Real> values = geometric_spectrum(n, 10);
    for (int i = 0; i < n; ++i) values[i] *= (i + 2) % 3 - 1;
    const Dense a = generate.with_eigenvalues(values);
    const bool upper = n % 2 == 1;
    const PseudoInverted results = pseudo_inverted<TestType>(
        exec, {upper ? a.upper(nan) : a.lower(nan)},
        {.hermitian = true, .triangle = upper ? Triangle::upper : Triangle::lower});
    require_pseudo_inverse(a, results.x[0], results.rank[0], precision);
  }
}

TEMPLATE_LIST_TEST_CASE("rtol and atol set the rank", "[pinv]", Scalars) {
  SHOAL_EACH_PATH_OF(pinv, exec);
  const Matrices a{Dense::diagonal({4096, -64, 1, 0})};
  for (const bool hermitian : {false, true}) {
    const auto rank_with = [&](double rtol, double atol) {
      return pseudo_inverted<TestType>(exec, a,
                                       {.rtol = rtol, .atol = atol, .hermitian = hermitian})
          .rank[0];
    };
    CHECK(rank_with(default_rtol, 0) == 3);
    CHECK(rank_with(0, 0) == 3);
    CHECK(rank_with(0.001, 0) == 2);
    CHECK(rank_with(0.001, 64) == 1);
    CHECK(rank_with(1, 0) == 0);
    CHECK_THROWS_WITH(rank_with(-1, 0), says("rtol and atol must not be negative"));
    CHECK_THROWS_WITH(rank_with(0, std::nan("")), says("rtol and atol must not be negative"));
  }
  CHECK_THROWS_WITH(pseudo_inverted<TestType>(exec, a, {.triangle = Triangle::upper}),
                    says("triangle applies only with hermitian"));
  const DeviceBatch<TestType> device_a(a, Layout::padded);
  CHECK_THROWS_WITH(matrix_rank(exec, device_a.matrices(), InfoBatch(1).scalars(),
                                InfoBatch(1).scalars(), {.triangle = Triangle::upper}),
                    says("matrix_rank: the option triangle applies only with hermitian"));
  CHECK(pseudo_inverted<TestType>(exec, a, {.atol = 2}).x[0] ==
        Dense::diagonal({0x1p-12L, -0x1p-6L, 0, 0}));

  const Real large = precision_of<TestType>.near_overflow();
  const Real small = precision_of<TestType>.is_single ? 0x1p-30L : 0x1p-60L;
  CHECK(pseudo_inverted<TestType>(exec, {Dense::diagonal({large, small})}, {.rtol = 0}).x[0] ==
        Dense::diagonal({1 / large, 1 / small}));

  const PseudoInverted flagged = pseudo_inverted<TestType>(exec, {Dense{{1, 0}, {nan, 1}}});
  CHECK((flagged.info[0] == info_not_finite && flagged.rank[0] == 0 && flagged.x[0].all_nan()));
}

}  // namespace shoal::test
