#include "support/testing.hpp"

namespace shoal::test {
namespace {

Real reference_norm(const Dense& a, Norm kind) {
  if (kind == Norm::one) return a.norm();
  if (kind == Norm::infinity) return a.transposed().norm();
  Real squares = 0;
  for (const Number& entry : a.entries()) squares += std::norm(entry);
  return std::sqrt(squares);
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("norms are accurate at any scale", "[norm]", Scalars) {
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes()) {
    const Matrices a = general_gallery(generate, m, n);
    const DeviceBatch<TestType> device_a(a, layout_number(generate.integer(5)));
    const RealBatch<TestType> result(size_of(a), 1, 1);
    for (const Norm kind : {Norm::one, Norm::two, Norm::infinity, Norm::frobenius}) {
      for (const bool of_vectors : {false, true}) {
        if (of_vectors ? n == 0 : kind == Norm::two) continue;
        if (of_vectors) {
          norm(Exec(), device_a.vectors(), result.scalars(), {.kind = kind});
        } else {
          norm(Exec(), device_a.matrices(), result.scalars(), {.kind = kind});
        }
        const Matrices norms = result.read();
        for (int i = 0; i < size_of(a); ++i) {
          CAPTURE(m, n, kind, of_vectors, i);
          const Real expected = reference_norm(of_vectors ? a[i].block(0, 0, m, 1) : a[i], kind);
          const Real error = std::abs(norms[i](0, 0) - expected);
          REQUIRE(precision.ratio(error, std::max(m, n), expected) < ratio_limit);
        }
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("norms pass on NaN and infinity", "[norm]", Scalars) {
  const DeviceBatch<TestType> a({Dense{{1, nan}, {infinity, 2}}, Dense{{1, -infinity}, {3, 2}}});
  const RealBatch<TestType> result(2, 1, 1);
  for (const Norm kind : {Norm::one, Norm::infinity, Norm::frobenius}) {
    norm(Exec(), a.matrices(), result.scalars(), {.kind = kind});
    CHECK(result.read() == Matrices{Dense(1, 1, nan), Dense(1, 1, infinity)});
  }
  CHECK_THROWS_WITH(norm(Exec(), a.matrices(), result.scalars(), {.kind = Norm::two}),
                    says("svdvals"));
}

#if SHOAL_ENABLE_F32
TEST_CASE("norms count every one of many millions of entries", "[norm][large]") {
  constexpr Index count = Index{1} << 25;  // One running sum of ones would stop at half of this.
  const DeviceBatch<float> one({Dense{{1}}});
  const DeviceBatch<float> result(1, 1, 1);
  const auto norm_of_ones = [&](Index rows, Index cols, Norm kind) {
    norm(Exec(), strided<Exec>(one.data(), {Index{1}, rows, cols}, {0, 0, 0}), result.scalars(),
         {.kind = kind});
    return result.read()[0];
  };
  const Dense sum{{Real(count)}};
  const Dense root{{std::sqrt(Real(count))}};
  CHECK(norm_of_ones(count, 1, Norm::one) == sum);
  CHECK(norm_of_ones(1, count, Norm::infinity) == sum);
  CHECK(precision_of<float>.agree(norm_of_ones(count, 1, Norm::frobenius), root));
  CHECK(precision_of<float>.agree(norm_of_ones(1, count, Norm::frobenius), root));
}
#endif

}  // namespace shoal::test
