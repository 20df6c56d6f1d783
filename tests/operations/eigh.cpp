#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Eigensystems {
  Matrices w;
  Matrices v;
  std::vector<int> info;
};

/// With NaN wherever it must not be read.
template <class T>
Eigensystems eigh_of(const Launch<Exec>& exec, const Matrices& a,
                     Triangle triangle = Triangle::lower, Layout layout = Layout::row) {
  const Matrices given = batch_of(size_of(a), [&](int i) {
    Dense named = triangle == Triangle::lower ? a[i].lower(nan) : a[i].upper(nan);
    for (int k = 0; k < named.rows(); ++k) named(k, k).imag(nan);
    return named;
  });
  const DeviceBatch<T> in_place(given, layout);
  const RealBatch<T> values_only(size_of(a), a[0].rows(), 1, layout);
  const RealBatch<T> w(size_of(a), a[0].rows(), 1, layout);
  const InfoBatch values_info(size_of(a));
  const InfoBatch info(size_of(a));
  eigvalsh(exec, in_place.matrices(), values_only.vectors(), values_info.scalars(),
           {.triangle = triangle});
  eigh(exec, in_place.matrices(), w.vectors(), in_place.matrices(), info.scalars(),
       {.triangle = triangle});
  require_same_values(values_only.read(), w.read(), precision_of<T>);
  REQUIRE(values_info.values() == info.values());
  return {w.read(), in_place.read(), info.values()};
}

void require_eigensystem(const Dense& a, const Dense& w, const Dense& v, Precision precision) {
  for (int i = 1; i < w.rows(); ++i) REQUIRE(w(i - 1, 0).real() <= w(i, 0).real());
  REQUIRE(precision.orthogonality_ratio(v) < ratio_limit);
  REQUIRE(precision.difference_ratio(v.columns_times(w) * v.adjoint(), a) < ratio_limit);
  const Real worst_value = (w - lapack::eigenvalues(a)).transposed().norm();
  REQUIRE(precision.ratio(worst_value, a.rows(), a.norm()) < ratio_limit);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("eigh diagonalises the gallery", "[eigh]", Scalars) {
  SHOAL_EACH_PATH_OF(eigh, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    const Matrices a = hermitian_gallery(generate, n);
    const Eigensystems results =
        eigh_of<TestType>(exec, a, n % 2 == 0 ? Triangle::lower : Triangle::upper,
                          layout_number(generate.integer(5)));
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(n, i);
      REQUIRE(results.info[i] == 0);
      require_eigensystem(a[i], results.w[i], results.v[i], precision);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("eigh with repeated eigenvalues, and at extreme scales", "[eigh]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(eigh, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Matrices repeated{Number(7) * Dense::identity(3), Dense(3, 3, 1).with_diagonal(3),
                          Dense(3, 3)};
  const Matrices expected{Dense(3, 1, 7), Dense::column({2, 2, 5}), Dense(3, 1)};
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const Matrices a = batch_of(3, [&](int i) { return repeated[i].embedded(n, n); });
    const Eigensystems results = eigh_of<TestType>(exec, a);
    for (int i = 0; i < 3; ++i) {
      CHECK(precision.agree(results.w[i], expected[i].embedded(n, 1)));
      CHECK(precision.orthogonality_ratio(results.v[i]) < ratio_limit);
    }
    for (const Real c : {0x1p-80L, 0x1p80L, precision.is_single ? 0x1p-149L : 0x1p-1074L,
                         precision.is_single ? 0x1p126L : 0x1p1022L}) {
      const Dense w =
          eigh_of<TestType>(exec, {Number(c) * Dense{{2, 1}, {1, 2}}.embedded(n, n)}).w[0];
      CHECK(precision.agree(w, Dense::column({c, 3 * c}).embedded(n, 1)));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("eigh converges when the values differ only by rounding", "[eigh]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(eigh, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  constexpr int count = 2'000;
  for (int n = 2; n <= 5; ++n) {
    const DeviceBatch<TestType> a(batch_of(count, [&](int member) {
      const Dense noise = Number(precision.epsilon() * (4 << member % 4)) * generate.general(n, n);
      return Number(1 + Real(member) / count) * (Dense::identity(n) + noise);
    }));
    const InfoBatch info(count);
    const RealBatch<TestType> values(count, n, 1);
    eigvalsh(exec, a.matrices(), values.vectors(), info.scalars());
    CHECK(info.all_zero());
  }
}

TEMPLATE_LIST_TEST_CASE("eigh flags non-finite matrices and no others", "[eigh]", Scalars) {
  SHOAL_EACH_PATH_OF(eigh, exec);
  const Matrices small{Dense::diagonal({3, 4}),
                       Dense::diagonal({nan, 2}),
                       {{infinity, 1}, {1, 1}},
                       Dense::diagonal({3, 4})};
  for (const int n : kernel_orders(exec)) {
    const Eigensystems results =
        eigh_of<TestType>(exec, batch_of(4, [&](int i) { return small[i].embedded(n, n); }));
    CHECK(results.info == std::vector<int>{0, -1, -1, 0});
    for (const int good : {0, 3}) CHECK(results.w[good] == Dense::column({3, 4}).embedded(n, 1));
    for (const int bad : {1, 2}) CHECK((results.w[bad].all_nan() && results.v[bad].all_nan()));
  }
}

TEST_CASE("eigh gives the same bits after other batches", "[eigh]") {
  SHOAL_EACH_PATH_OF(eigh, exec);
  Generator generate(precision_of<double>);
  const Matrices a = batch_of(300, [&](int) { return generate.positive_definite(40); });
  const Eigensystems first = eigh_of<double>(exec, a);
  eigh_of<double>(exec, Matrices(300, Dense(40, 40, nan)));
  CHECK(eigh_of<double>(exec, Matrices(a.begin(), a.begin() + 7)).v[6] == first.v[6]);
  eigh_of<double>(exec, Matrices(300, Dense(40, 40, nan)));
  const Eigensystems again = eigh_of<double>(exec, a);
  CHECK((again.w == first.w && again.v == first.v));
}

}  // namespace shoal::test
