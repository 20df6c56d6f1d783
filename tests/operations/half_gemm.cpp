#include "support/real_product.hpp"

#if SHOAL_ENABLE_F16 || SHOAL_ENABLE_BF16

namespace shoal::test {
namespace {

using HalfFactors = decltype(std::tuple_cat(IfEnabled<float16, SHOAL_ENABLE_F16>(),
                                            IfEnabled<bfloat16, SHOAL_ENABLE_BF16>()));

template <class T, class Result>
void check_half_products(const Launch<Exec>& exec) {
  constexpr GemmOptions scaled{.alpha = 0.75, .beta = -2};
  int number = 0;
  for (const ProductCase& given : {ProductCase{37, 3, 5, 2},
                                   {19, 16, 16, 16, scaled},
                                   {9, 24, 32, 40},
                                   {5, 30, 17, 33, scaled},
                                   {3, 64, 64, 64},
                                   {2, 70, 131, 150, scaled},
                                   {3, 100, 8, 72},
                                   {35, 33, 1, 80, scaled},
                                   {35, 1, 40, 9},
                                   {70, 40, 1, 24, {}, {}, /*shares_a=*/true},
                                   {4, 5, 6, 0, scaled}}) {
    const RealProduct<T, Result> product{given};
    for (const Order order :
         {Order::last_fastest, Order::by_columns, all_orders[1 + number++ % 3]}) {
      CAPTURE(given.m, given.n, given.k, order);
      CHECK(product.count_wrong(product.run(exec, order)) == 0);
    }
    CHECK(product.count_wrong(product.run(exec, Order::last_fastest, /*by_columns=*/true)) == 0);
  }
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("16-bit products are summed in float and rounded once", "[half_gemm]",
                        HalfFactors) {
  SHOAL_EACH_PATH(exec);
  check_half_products<TestType, TestType>(exec);
  check_half_products<TestType, float>(exec);
}

TEMPLATE_LIST_TEST_CASE("a 16-bit product's sums may pass the range and precision of 16 bits",
                        "[half_gemm]", HalfFactors) {
  SHOAL_EACH_PATH(exec);
  const Tensor<TestType, 2> a({1, 4099}, std::vector(4099, TestType(64)));
  const Tensor<TestType, 1> x({4099}, std::vector(4099, TestType(2)));
  const Tensor<float, 1> y({1}, {static_cast<float>(nan)});
  gemv(exec, a.view(), x.view(), y.view());
  CHECK(y.read()[0] == 4099 * 128);
}

TEMPLATE_LIST_TEST_CASE("a 16-bit product's bits depend on neither the batch count nor the layout",
                        "[half_gemm][tour]", HalfFactors) {
  for (ProductCase given : {ProductCase{520, 72, 80, 24},
                            {40, 50, 1, 70, {}, {}, /*shares_a=*/true},
                            {40, 9, 12, 20},
                            {6, 30, 30, 20}}) {
    CAPTURE(given.m);
    const RealProduct<TestType> whole{given};
    RealProduct<TestType> first = whole;
    first.given.count = 1;
    const std::vector<TestType> c = whole.run(on(Path::fast), Order::last_fastest);
    CHECK(whole.count_wrong(c) == 0);
    for (const Order order : all_orders) {
      CHECK(have_same_bits(first.run(on(Path::fast), order).data(), c.data(), given.m * given.n));
    }
    if (given.count < 100)
      CHECK(have_same_bits(whole.run(on(Path::fast), Order::first_fastest), c));
  }
}

TEST_CASE("a batch of 16-bit products may be larger than 65,535", "[half_gemm][large]") {
  SHOAL_EACH_PATH(exec);
  const RealProduct<std::tuple_element_t<0, HalfFactors>> product{{70000, 17, 1, 1}};
  CHECK(product.count_wrong(product.run(exec, Order::last_fastest)) == 0);
}

#if defined(KOKKOS_HALF_T_IS_FLOAT) && !KOKKOS_HALF_T_IS_FLOAT && SHOAL_ENABLE_F16
TEST_CASE("products and attention take Kokkos's own 16-bit Views", "[half_gemm]") {
  const Tensor<float16, 2> ones({2, 3}, std::vector(6, float16(1)));
  const Tensor<float16, 2> c({2, 2});
  const Tensor<float16, 2> o({2, 3});
  const auto view_of = [](const Tensor<float16, 2>& tensor) {
    using Half = Kokkos::Experimental::half_t;
    return Kokkos::View<Half**, Kokkos::LayoutRight>(
        reinterpret_cast<Half*>(tensor.view().array.data), 2, tensor.extents()[1]);
  };
  gemm(Exec(), view_of(ones), transpose(view_of(ones)), view_of(c));
  attention(Exec(), view_of(ones), view_of(ones), view_of(ones), view_of(o));
  CHECK(exactly(c.read()) == std::vector<Real>(4, 3));
  CHECK(exactly(o.read()) == std::vector<Real>(6, 1));
}
#endif

}  // namespace shoal::test

#else

TEST_CASE("this build has no 16-bit products", "[half_gemm]") {
  CHECK_FALSE(shoal::detail::is_enabled_scalar<shoal::float16>);
}

#endif
