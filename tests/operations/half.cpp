#include <bit>

#include <shoal/map.hpp>

#include "support/tensor.hpp"
#include "support/testing.hpp"

namespace shoal::test {

struct Unchanged {
  KOKKOS_FUNCTION float operator()(float x) const { return x; }
};

TEST_CASE("16-bit numbers have their formats' bits", "[half]") {
  CHECK(float16(1).bits == 0x3c00);
  CHECK(float16(-65504).bits == 0xfbff);
  CHECK(float16(65519.99).bits == 0x7bff);
  CHECK(float16(65520).bits == 0x7c00);
  CHECK(float16(1e30).bits == 0x7c00);
  CHECK(float16(0x1p-24).bits == 0x0001);
  CHECK(bfloat16(-1.5).bits == 0xbfc0);
  CHECK(bfloat16(0x1p-133).bits == 0x0001);
  CHECK(bfloat16(std::numeric_limits<float>::max()).bits == 0x7f80);
  // Its payload is all in the bits that are dropped.
  const auto faint_nan = std::bit_cast<float>(0x7f800001);
  CHECK(std::isnan(static_cast<float>(float16(faint_nan))));
  CHECK(std::isnan(static_cast<float>(bfloat16(faint_nan))));
}

TEST_CASE("16-bit numbers convert to each other, and to coefficients", "[half]") {
  bfloat16 brain(float16(-1.5));
  CHECK(brain.bits == 0xbfc0);
  brain = float16(2);
  CHECK(float16(brain).bits == 0x4000);
  CHECK(GemmOptions{.alpha = brain}.alpha == Coefficient(2));
}

namespace users_code {
// Shoal has functions like these, which the argument's namespace must not bring in.
template <class T>
T smaller(T first, T /*second*/) {
  return first;
}
template <class T>
int input(const T& /*any*/) {
  return 7;
}
TEST_CASE("16-bit numbers bring none of Shoal's functions into a user's call", "[half]") {
  CHECK(input(float16(1)) == 7);
  CHECK(smaller(bfloat16(2), bfloat16(1)).bits == 0x4000);
}
}  // namespace users_code

TEST_CASE("16-bit numbers have their formats' limits", "[half]") {
  using Half = std::numeric_limits<float16>;
  using Brain = std::numeric_limits<bfloat16>;
  CHECK(std::array<float, 5>{Half::lowest(), Half::min(), Half::denorm_min(), Half::epsilon(),
                             Half::round_error()} ==
        std::array<float, 5>{-65504, 0x1p-14, 0x1p-24, 0x1p-10, 0.5});
  CHECK(std::array<float, 4>{Brain::max(), Brain::min(), Brain::epsilon(), -Brain::infinity()} ==
        std::array<float, 4>{0x1.fep127, 0x1p-126, 0x1p-7, -HUGE_VALF});
  CHECK(std::array{Half::digits10, Half::max_digits10, Half::min_exponent10, Half::max_exponent,
                   Brain::max_exponent10} == std::array{3, 5, -4, 16, 38});
}

TEMPLATE_TEST_CASE("16-bit numbers round to nearest and ties to even, in kernels too", "[half]",
                   float16, bfloat16) {
  std::vector<float> given;
  std::vector<int> expected;
  for (int bits = 0; bits + 1 < TestType(infinity).bits; ++bits) {
    const float low = TestType::from_bits(bits);
    const float tie = low + (TestType::from_bits(bits + 1) - low) / 2;
    given.insert(given.end(), {-low, std::nextafter(tie, low), tie, std::nextafter(tie, 2 * tie)});
    expected.insert(expected.end(), {bits | 0x8000, bits, bits + bits % 2, bits + 1});
  }
  const auto count = static_cast<Index>(given.size());
  const Tensor<TestType, 1> narrow({count});
  const Tensor<float, 1> wide({count}, given);
  map(Exec(), Unchanged(), wide.view(), narrow.view());
  map(Exec(), Unchanged(), narrow.view(), wide.view());

  const std::vector<TestType> narrowed = narrow.read();
  const std::vector<float> widened = wide.read();
  Index wrong = 0;
  for (Index i = 0; i < count; ++i) {
    wrong += narrowed[i].bits != expected[i] || TestType(given[i]).bits != expected[i] ||
             widened[i] != TestType::from_bits(expected[i]);
  }
  CHECK(wrong == 0);
}

#if defined(KOKKOS_BHALF_T_IS_FLOAT) && !KOKKOS_BHALF_T_IS_FLOAT && !KOKKOS_HALF_T_IS_FLOAT && \
    SHOAL_ENABLE_F16 && SHOAL_ENABLE_BF16
TEMPLATE_TEST_CASE("Kokkos's 16-bit types are operands too", "[half]", Kokkos::Experimental::half_t,
                   Kokkos::Experimental::bhalf_t) {
  const Kokkos::View<TestType*> x("x", 4);
  const Tensor<float, 1> y({4});
  softmax(Exec(), x, x);
  map(Exec(), Unchanged(), x, y.view());
  CHECK(y.read() == std::vector(4, 0.25F));
}
#endif

}  // namespace shoal::test
