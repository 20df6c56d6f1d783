#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Determinants {
  Number det;
  Number sign;
  Real log;
  int info;
};

template <class T>
Determinants determinants_of(const Launch<Exec>& exec, const Dense& a) {
  const DeviceBatch<T> device_a({a});
  const DeviceBatch<T> value(1, 1, 1);
  const DeviceBatch<T> sign(1, 1, 1);
  const RealBatch<T> logarithm(1, 1, 1);
  const InfoBatch info(1);
  const InfoBatch slogdet_info(1);
  det(exec, device_a.matrices(), value.scalars(), info.scalars());
  slogdet(exec, device_a.matrices(), sign.scalars(), logarithm.scalars(), slogdet_info.scalars());
  REQUIRE(info.values() == slogdet_info.values());
  return {value.read()[0](0, 0), sign.read()[0](0, 0), logarithm.read()[0](0, 0).real(),
          info.values()[0]};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("det and slogdet agree with LAPACK's factors", "[det]", Scalars) {
  SHOAL_EACH_PATH_OF(det, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    CAPTURE(n);
    const Dense a = generate.with_singular_values(n, n, geometric_spectrum(n, 4, 2));
    const lapack::Lu factored = lapack::lu(a);
    Number expected = 1;
    for (int i = 0; i < n; ++i) {
      expected *= factored.factors(i, i) * Real(factored.pivots(i, 0) == Number(i) ? 1 : -1);
    }
    const Determinants found = determinants_of<TestType>(exec, a);
    REQUIRE(precision.ratio(std::abs(found.det - expected), n, std::abs(expected)) < ratio_limit);

    // A power of two moves the logarithm alone, even where the determinant is out of range.
    for (const Real scale : {Real(1), precision.near_underflow(), precision.near_overflow()}) {
      const Determinants scaled = determinants_of<TestType>(exec, Number(scale) * a);
      const Real logarithm = std::log(std::abs(expected)) + n * std::log(scale);
      REQUIRE(precision.ratio(std::abs(scaled.sign - expected / std::abs(expected)), n, 1) <
              ratio_limit);
      REQUIRE(precision.ratio(std::abs(scaled.log - logarithm), 1, n + std::abs(logarithm)) <
              ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("determinants of special matrices", "[det]", Scalars) {
  SHOAL_EACH_PATH_OF(det, exec);
  constexpr Precision precision = precision_of<TestType>;
  CHECK(determinants_of<TestType>(exec, Dense(0, 0)).det == Number(1));
  const Real large = precision.near_overflow();
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const auto of = [&](const Dense& a) {
      return determinants_of<TestType>(exec, a.embedded(n, n, 1));
    };
    CHECK(of({{0, 4}, {5, 0}}).det == Number(-20));
    CHECK(of({{0x1p-40L, 0}, {0, 1}}).det == Number(0x1p-40L));
    CHECK(of(Dense::diagonal({large, large, 1 / large})).det == Number(large));
    CHECK(of(Dense::diagonal({large, -large})).det.real() == -infinity);

    for (const int offset : diagonal_offsets(n, 3)) {
      CAPTURE(offset);
      const auto placed = [&](const Dense& a) {
        return determinants_of<TestType>(exec, a.within_identity(n, offset));
      };
      for (const Dense& singular :
           {Dense{{0, 1, 2}, {0, 3, 4}, {0, 5, 7}}, Dense{{1, 2}, {2, 4}}}) {
        const Determinants found = placed(singular);
        CHECK((found.det == Number(0) && found.sign == Number(0) && found.log == -infinity));
        CHECK(found.info == 0);
      }
      const Determinants flagged = placed({{0, 0}, {0, infinity}});
      CHECK(flagged.info == info_not_finite);
      CHECK(Dense::column({flagged.det, flagged.sign, flagged.log}).all_nan());
    }
  }
}

}  // namespace shoal::test
