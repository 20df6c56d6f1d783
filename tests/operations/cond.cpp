#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
std::pair<Real, int> cond_of(const Dense& a, Norm kind) {
  const RealBatch<T> number(1, 1, 1);
  const InfoBatch info(1);
  cond(Exec(), DeviceBatch<T>({a}).matrices(), number.scalars(), info.scalars(), {.kind = kind});
  return {number.read()[0](0, 0).real(), info.values()[0]};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("cond is the ratio of the extreme singular values, at any scale", "[cond]",
                        Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes()) {
    const int k = std::min(m, n);
    for (const Real scale : {Real(1), precision.near_underflow(), precision.near_overflow()}) {
      CAPTURE(m, n, scale);
      const Dense a = generate.with_singular_values(m, n, geometric_spectrum(k, 50, scale));
      const Real expected = k > 1 ? 50 : k;
      const Real error = std::abs(cond_of<TestType>(a, Norm::two).first - expected);
      REQUIRE(precision.ratio(error, std::max(m, n), expected * expected) < ratio_limit);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("cond in the other norms, and of special matrices", "[cond]", Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  const Dense a{{1, 0, 0}, {2, 1, 0}, {4, 0, 1}};
  const std::array<std::pair<Norm, Real>, 3> expected{
      {{Norm::one, 49}, {Norm::infinity, 25}, {Norm::frobenius, 23}}};
  for (const auto& [kind, number] : expected) {
    for (const Real scale : {Real(1), precision.near_overflow()}) {
      const Real found = cond_of<TestType>(Number(scale) * a, kind).first;
      CHECK(precision.agree(Dense(1, 1, found), Dense(1, 1, number)));
    }
  }
  for (const Norm kind : {Norm::one, Norm::two}) {
    CHECK(cond_of<TestType>(Dense::diagonal({1, 0}), kind) == std::pair(infinity, 0));
    CHECK(cond_of<TestType>(Dense(2, 2), kind) == std::pair(infinity, 0));
    const auto flagged = cond_of<TestType>(Dense::diagonal({1, nan}), kind);
    CHECK((std::isnan(flagged.first) && flagged.second == info_not_finite));
  }
  CHECK_THROWS_WITH(cond_of<TestType>(Dense(2, 3), Norm::one), says("square"));
}

}  // namespace shoal::test
