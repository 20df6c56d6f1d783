#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct SvdResults {
  Matrices u;
  Matrices s;
  Matrices vh;
  std::vector<int> info;
};

template <class T>
SvdResults svd_of(const Launch<Exec>& exec, const Matrices& a, bool full = false,
                  Layout layout = Layout::padded) {
  const int count = size_of(a);
  const int m = a[0].rows();
  const int n = a[0].cols();
  const int k = std::min(m, n);
  const DeviceBatch<T> device_a(a, layout);
  const DeviceBatch<T> u(count, m, full ? m : k, layout);
  const DeviceBatch<T> vh(count, full ? n : k, n, layout);
  const RealBatch<T> s(count, k, 1, layout);
  const RealBatch<T> values_only(count, k, 1, layout);
  const InfoBatch info(count);
  const InfoBatch values_info(count);
  svd(exec, device_a.matrices(), u.matrices(), s.vectors(), vh.matrices(), info.scalars());
  svdvals(exec, device_a.matrices(), values_only.vectors(), values_info.scalars());
  REQUIRE(device_a.read() == a);
  require_same_values(values_only.read(), s.read(), precision_of<T>);
  REQUIRE(values_info.values() == info.values());
  return {u.read(), s.read(), vh.read(), info.values()};
}

void require_svd(const Dense& a, const SvdResults& results, int member, Precision precision) {
  const Dense& u = results.u[member];
  const Dense& s = results.s[member];
  const Dense& vh = results.vh[member];
  REQUIRE(results.info[member] == 0);
  for (int i = 0; i < s.rows(); ++i) {
    REQUIRE(s(i, 0).real() >= (i + 1 < s.rows() ? s(i + 1, 0).real() : 0));
  }
  REQUIRE(precision.orthogonality_ratio(u) < ratio_limit);
  REQUIRE(precision.orthogonality_ratio(vh.adjoint()) < ratio_limit);
  REQUIRE(precision.difference_ratio(u.columns_times(s) * vh.block(0, 0, s.rows(), a.cols()), a) <
          ratio_limit);
  const Real worst_value = (s - lapack::singular_values(a)).transposed().norm();
  REQUIRE(precision.ratio(worst_value, std::max(a.rows(), a.cols()), a.norm()) < ratio_limit);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("svd factors the gallery, thin and full", "[svd]", Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = general_gallery(generate, m, n);
    for (const bool full : {false, true}) {
      if (full && m == n) continue;
      const SvdResults results =
          svd_of<TestType>(exec, a, full, layout_number(generate.integer(5)));
      for (int i = 0; i < size_of(a); ++i) {
        CAPTURE(m, n, full, i);
        require_svd(a[i], results, i, precision);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("a slow or bad matrix leaves the SVD of its neighbours alone", "[svd]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    // The first takes no sweeps, and the second, graded upwards, the most.
    const Dense slow = precision.round(Dense::tabulate(n, n, [&](int i, int j) {
      return j == i || j == i + 1 ? std::pow(precision.epsilon(), Real(n - 1 - i) / n) : 0;
    }));
    const Matrices a{Dense::identity(n), slow, Dense(n, n, nan), generate.general(n, n)};
    const SvdResults together = svd_of<TestType>(exec, a);
    CHECK(together.info[2] == info_not_finite);
    for (const int i : {0, 1, 3}) {
      require_svd(a[i], together, i, precision);
      const SvdResults alone = svd_of<TestType>(exec, {a[i]});
      CHECK(alone.u[0].has_bits_of(together.u[i]));
      CHECK(alone.vh[0].has_bits_of(together.vh[i]));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("svd of every small matrix of zeros and ones", "[svd]", Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Matrices a = batch_of(512, [](int bits) {
    return Dense::tabulate(3, 3, [&](int i, int j) { return bits >> (3 * i + j) & 1; });
  });
  const SvdResults results = svd_of<TestType>(exec, a);
  for (int i = 0; i < size_of(a); ++i) require_svd(a[i], results, i, precision);
}

TEMPLATE_LIST_TEST_CASE("svd converges when the values differ only by rounding", "[svd]", Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  constexpr int count = 10'000;
  for (int n = 2; n <= 5; ++n) {
    const DeviceBatch<TestType> a(batch_of(count, [&](int member) {
      const Dense noise = Number(precision.epsilon() * (4 << member % 4)) * generate.general(n, n);
      const Real size = 1 + Real(member) / count;
      return Dense::tabulate(n, n, [&](int i, int j) {
        return j == i || j == i + 1 ? size * (Real(i == j) + noise(i, j).real()) : 0;
      });
    }));
    const InfoBatch info(count);
    const RealBatch<TestType> values(count, n, 1);
    svdvals(exec, a.matrices(), values.vectors(), info.scalars());
    CHECK(info.all_zero());
  }
}

TEMPLATE_LIST_TEST_CASE("svd with null columns, and at extreme scales", "[svd]", Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  constexpr Precision precision = precision_of<TestType>;
  std::vector<std::pair<Dense, Dense>> cases{
      {{{0, 3, 0}, {0, 4, 0}, {0, 0, -2}}, Dense::column({5, 2, 0})},
      {{{3, 3}, {4, 4}}, Dense::column({5 * std::sqrt(2.0L), 0})},
      {Dense(3, 2), Dense(2, 1)},
      {Dense(1, 1, -2), Dense(1, 1, 2)}};
  for (const Real c : {0x1p-80L, 0x1p80L, precision.is_single ? 0x1p126L : 0x1p1022L}) {
    cases.emplace_back(Number(c) * Dense{{2, 1}, {1, 2}}, Dense::column({3 * c, c}));
  }
  for (const auto& [small, values] : cases) {
    for (const int padding : {0, 5, 12, 28, 40}) {
      CAPTURE(small, padding);
      const Dense a = small.embedded(small.rows() + padding, small.cols() + padding);
      const SvdResults results = svd_of<TestType>(exec, {a});
      require_svd(a, results, 0, precision);
      CHECK(precision.agree(results.s[0].block(0, 0, values.rows(), 1), values));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("svd flags non-finite matrices and no others", "[svd]", Scalars) {
  SHOAL_EACH_PATH_OF(svd, exec);
  const Matrices small{Dense::diagonal({3, 4}),
                       Dense::diagonal({nan, 2}),
                       {{infinity, 1}, {1, 1}},
                       Dense::diagonal({3, 4})};
  for (const int n : kernel_orders(exec)) {
    const SvdResults results =
        svd_of<TestType>(exec, batch_of(4, [&](int i) { return small[i].embedded(n, n); }));
    CHECK(results.info == std::vector<int>{0, -1, -1, 0});
    for (const int good : {0, 3})
      CHECK(results.s[good].block(0, 0, 3, 1) == Dense::column({4, 3, 0}));
    for (const int bad : {1, 2}) {
      CHECK((results.u[bad].all_nan() && results.s[bad].all_nan() && results.vh[bad].all_nan()));
    }
  }
}

}  // namespace shoal::test
