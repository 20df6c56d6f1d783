#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct QrResults {
  Matrices q;
  Matrices r;
  std::vector<int> info;
};

template <class T>
QrResults qr_of(const Launch<Exec>& exec, const Matrices& a, bool full = false,
                Layout layout = Layout::padded) {
  const int m = a[0].rows();
  const int n = a[0].cols();
  const int inner = full ? m : std::min(m, n);
  const DeviceBatch<T> q(size_of(a), m, inner, layout);
  const DeviceBatch<T> r(size_of(a), inner, n, layout);
  const InfoBatch info(size_of(a));
  qr(exec, DeviceBatch<T>(a, layout).matrices(), q.matrices(), r.matrices(), info.scalars());
  return {q.read(), r.read(), info.values()};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("qr factors the gallery, thin and full", "[qr]", Scalars) {
  SHOAL_EACH_PATH_OF(qr, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = general_gallery(generate, m, n);
    for (const bool full : {false, true}) {
      if (full && m <= n) continue;
      const QrResults results = qr_of<TestType>(exec, a, full, layout_number(generate.integer(5)));
      for (int i = 0; i < size_of(a); ++i) {
        CAPTURE(m, n, full, i);
        REQUIRE(results.info[i] == 0);
        REQUIRE(results.r[i] == results.r[i].upper());
        REQUIRE(precision.orthogonality_ratio(results.q[i]) < ratio_limit);
        REQUIRE(precision.difference_ratio(results.q[i] * results.r[i], a[i]) < ratio_limit);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("qr_compact stores what LAPACK does", "[qr]", Scalars) {
  SHOAL_EACH_PATH_OF(qr, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const Matrices a = general_gallery(generate, m, n);
    const DeviceBatch<TestType> in_place(a, layout_number(generate.integer(5)));
    const DeviceBatch<TestType> device_tau(size_of(a), std::min(m, n), 1);
    const InfoBatch info(size_of(a));
    qr_compact(exec, in_place.matrices(), in_place.matrices(), device_tau.vectors(),
               info.scalars());
    REQUIRE(info.all_zero());
    const Matrices factors = in_place.read();
    const Matrices tau = device_tau.read();
    for (int i = 0; i < size_of(a); ++i) {
      CAPTURE(m, n, i);
      const Dense q = lapack::form_q({factors[i], tau[i]});
      REQUIRE(precision.difference_ratio(q * factors[i].upper(), a[i]) < ratio_limit);
    }
    // The first matrix is well conditioned, so even the signs and the reflectors must agree.
    const lapack::Qr expected = lapack::qr(a[0]);
    CHECK(precision.difference_ratio(factors[0], expected.factors) < ratio_limit);
    CHECK(precision.difference_ratio(tau[0], expected.tau) < ratio_limit);
  }
}

TEMPLATE_LIST_TEST_CASE("qr of special matrices", "[qr]", Scalars) {
  SHOAL_EACH_PATH_OF(qr, exec);
  constexpr Precision precision = precision_of<TestType>;
  const Dense tall{{0, 3}, {0, 4}, {2, 1}};
  CHECK(precision.agree(qr_of<TestType>(exec, {tall}).r[0].moduli(), {{2, 1}, {0, 5}}));
  CHECK(precision.agree(qr_of<TestType>(exec, {tall.transposed()}).r[0].moduli(),
                        {{3, 4, 1}, {0, 0, 2}}));

  const Real largest = precision.is_single ? 0x1p126L : 0x1p1022L;
  for (const Real c : {0x1p-80L, 0x1p80L, largest}) {
    const Dense r = qr_of<TestType>(exec, {Number(c) * Dense{{2, 1}, {1, 2}}}).r[0];
    CHECK(precision.agree(r.moduli(), Number(c / std::sqrt(5.0L)) * Dense{{5, 4}, {0, 3}}));
  }

  const QrResults flagged =
      qr_of<TestType>(exec, {Dense{{1, 2}, {3, infinity}}, Dense::identity(2)});
  CHECK(flagged.info == std::vector<int>{-1, 0});
  CHECK(flagged.q == Matrices{Dense(2, 2, nan), Dense::identity(2)});
  CHECK(flagged.r == flagged.q);
}

TEMPLATE_LIST_TEST_CASE("every qr kernel flags a bad entry, and takes extreme scales", "[qr]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(qr, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const Dense good = generate.general(n, n);
    const Real huge = precision.is_single ? 0x1p122L : 0x1p1018L;
    Matrices a{good, Number(huge) * good, good, Number(precision.near_underflow()) * good};
    a[0](n - 1, n - 1) = infinity;
    a[2](n / 2, 0) = nan;
    const std::vector<int> verdicts{-1, 0, -1, 0};

    const QrResults results = qr_of<TestType>(exec, a);
    CHECK(results.info == verdicts);
    const DeviceBatch<TestType> in_place(a);
    const DeviceBatch<TestType> tau(size_of(a), n, 1);
    const InfoBatch info(size_of(a));
    qr_compact(exec, in_place.matrices(), in_place.matrices(), tau.vectors(), info.scalars());
    CHECK(info.values() == verdicts);

    const Matrices factors = in_place.read();
    for (const int i : {0, 2}) {
      CHECK(Matrices{results.q[i], results.r[i], factors[i]} == Matrices(3, Dense(n, n, nan)));
      CHECK(tau.read()[i] == Dense(n, 1, nan));
    }
    for (const int i : {1, 3}) {
      CHECK(precision.difference_ratio(results.q[i] * results.r[i], a[i]) < ratio_limit);
      CHECK(precision.difference_ratio(factors[i].upper(), results.r[i]) < ratio_limit);
    }
  }
}

}  // namespace shoal::test
