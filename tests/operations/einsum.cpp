// The command's tests hold einsum against NumPy on random subscripts.

#include <shoal/core/einsum/plan.hpp>

#include <sstream>

#include "support/tensor.hpp"
#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class... Operands>
std::string steps_of(std::string_view subscripts, const Operands&... operands) {
  std::ostringstream text;
  text << EinsumPlan(subscripts, operands.view()...);
  return text.str();
}

template <std::size_t Rank>
Tensor<double, Rank> blank(const Index (&extents)[Rank], Order order = Order::last_fastest) {
  return Tensor<double, Rank>(std::to_array(extents), order);
}

}  // namespace

TEST_CASE("a repeated label takes the diagonal", "[einsum]") {
  SHOAL_EACH_PATH(exec);
  const Tensor<double, 3> t({2, 2, 3}, {0, 1, 2, 10, 11, 12, 100, 101, 102, 110, 111, 112});
  const auto diagonal = blank({2, 3});
  einsum(exec, "iik->ik", t.view(), diagonal.view());
  CHECK(diagonal.read() == std::vector<double>{0, 1, 2, 110, 111, 112});

  const auto sums = blank({3});
  einsum(exec, "ii...->...", t.view(), sums.view());
  CHECK(sums.read() == std::vector<double>{110, 112, 114});
}

TEMPLATE_LIST_TEST_CASE("einsum takes any layout, and adjoints in every kind of step",
                        "[einsum][tour]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const Matrices a = generate.general(5, 4, 4);
  const Matrices b = generate.general(5, 4, 4);
  for (int number = 0; number < 5; ++number) {
    const DeviceBatch<TestType> left(a, layout_number(number));
    const DeviceBatch<TestType> right(b, layout_number(number + 1));
    const auto ah = adjoint(left.matrices());
    const auto check = [&](const auto& expected, int rows, int cols, const auto& call) {
      const DeviceBatch<TestType> result(5, rows, cols, layout_number(number + 2));
      call(result);
      const Matrices actual = result.read();
      for (int i = 0; i < 5; ++i) CHECK(precision.agree(actual[i], expected(a[i].adjoint(), b[i])));
    };
    const auto trace_of = [](const Dense& m) {
      return Dense(1, 1, m(0, 0) + m(1, 1) + m(2, 2) + m(3, 3));
    };
    check([](const Dense& x, const Dense& y) { return x * y * x; }, 4, 4,
          [&](const auto& out) {
            einsum(exec, "bij,bjk,bkl->bil", ah, right.matrices(), ah, out.matrices());
          });
    check(
        [&](const Dense& x, const Dense& y) { return trace_of(x * y); }, 1, 1,
        [&](const auto& out) { einsum(exec, "bij,bji->b", ah, right.matrices(), out.scalars()); });
    check([&](const Dense& x, const Dense&) { return trace_of(x); }, 1, 1,
          [&](const auto& out) { einsum(exec, "bii", ah, out.scalars()); });
    check([](const Dense& x, const Dense&) { return x.transposed(); }, 4, 4,
          [&](const auto& out) { einsum(exec, "bij->bji", ah, out.matrices()); });
  }
}

TEST_CASE("a plan lowers to other operations through strides alone", "[einsum]") {
  const auto a = blank({9, 2, 3});
  const auto x = blank({9, 3});
  CHECK(steps_of("bij,bjk->bik", a, blank({9, 3, 4}), blank({9, 2, 4})) ==
        "gemm bij,bjk->bik: 216 multiply-adds\n");
  CHECK(steps_of("ijb,jbk->kib", blank({2, 3, 9}), blank({3, 9, 4}), blank({4, 2, 9}))
            .starts_with("gemm"));
  CHECK(steps_of("bij,bj->bi", a, x, blank({9, 2})).starts_with("gemv"));
  CHECK(steps_of("bi,bi->b", x, x, blank({9})).starts_with("dot"));
  CHECK(steps_of("bij,bij->b", a, a, blank({9})).starts_with("dot"));
  CHECK(steps_of("bi,bj->bij", x, x, blank({9, 3, 3})).starts_with("outer"));
  CHECK(steps_of("bii->b", blank({9, 3, 3}), blank({9})).starts_with("trace"));
  CHECK(steps_of("bij->jib", a, blank({3, 2, 9})).starts_with("copy"));
  CHECK(steps_of("bij,bji->b", a, blank({9, 3, 2}), blank({9})).starts_with("loops"));
}

TEST_CASE("a plan takes the order with the fewest multiply-adds", "[einsum]") {
  const auto square = blank({10, 10});
  CHECK_THAT(steps_of("ij,jk,k->i", square, square, blank({10}), blank({10})),
             says("gemv jk,k->j: 100 multiply-adds\ngemv ij,j->i: 100 multiply-adds\nworkspace"));
}

TEST_CASE("a plan serves other operands of its extents, and no others", "[einsum]") {
  double* const nowhere = nullptr;
  const auto vector = strided<Exec>(nowhere, {2}, {1});
  const EinsumPlan plan("ij,j", strided<Exec>(nowhere, {2, 2}, {2, 1}), vector, vector);
  const Tensor<double, 1> x({2}, {1, 10});
  for (const Order order : all_orders) {
    const auto y = blank({2}, order);
    einsum(Exec(), plan, Tensor<double, 2>({2, 2}, {1, 2, 3, 4}, order).view(), x.view(), y.view());
    CHECK(y.read() == std::vector<double>{21, 43});
  }
  const auto square = blank({2, 2});
  CHECK_THROWS_WITH(einsum(Exec(), plan, blank({3, 2}).view(), x.view(), blank({3}).view()),
                    says("made for input 1 with the extents (2, 2)"));
  CHECK_THROWS_WITH(einsum(Exec(), plan, square.view(), x.view()), says("made for 3 operands"));
  CHECK_THROWS_WITH(einsum(Exec(), plan, square.view(), x.view(), x.view()),
                    says("overlaps input 2"));
  const auto absent = strided<Exec>(nowhere, {2, 2}, {2, 1});
  CHECK_THROWS_WITH(einsum(Exec(), plan, absent, x.view(), blank({2}).view()),
                    says("input 1 has no memory"));
}

TEST_CASE("products on the way are made in slices that fit the workspace", "[einsum]") {
  SHOAL_EACH_PATH(exec);
  Generator generate(precision_of<double>);
  const DeviceBatch<double> a(generate.general(37, 6, 6));
  const DeviceBatch<double> whole(37, 6, 6);
  const DeviceBatch<double> sliced(37, 6, 6);
  constexpr const char* subscripts = "bij,bjk,bkl->bil";
  einsum(exec, subscripts, a.matrices(), a.matrices(), a.matrices(), whole.matrices());

  const detail::AnyArray input = detail::without_type(a.matrices().array);
  const std::array arrays{input, input, input, detail::without_type(sliced.matrices().array)};
  const std::array layouts{input.layout, input.layout, input.layout, arrays[3].layout};
  const std::size_t limit = GENERATE(4096, 700);  // Some matrices, and part of one.
  const detail::contraction::Plan plan(subscripts, layouts, sizeof(double), limit);
  REQUIRE(plan.slice_count > 1);
  REQUIRE(plan.workspace_entries * sizeof(double) <= limit);
  detail::run_einsum<double>(exec, plan, arrays);
  require_same_values(sliced.read(), whole.read(), precision_of<double>);
}

TEST_CASE("the steps do not depend on the batch count", "[einsum]") {
  const auto first_step = [](const std::string& steps) { return steps.substr(0, steps.find(':')); };
  const auto shared = blank({1, 8, 8});
  for (const Index count : {1, 2}) {
    CHECK(first_step(steps_of("bij,bj->bi", blank({count, 600, 3}), blank({count, 3}),
                              blank({count, 600}))) == "gemv bij,bj->bi");
    CHECK(first_step(steps_of("...ij,...jk,...k", shared, shared, blank({count, 8}),
                              blank({count, 8}))) == "gemv ...jk,...k->...j");
  }
}

TEST_CASE("a sum of no terms is zero, whatever the other inputs hold", "[einsum]") {
  const Tensor<double, 1> x({2}, {HUGE_VAL, 1});
  const auto y = blank({2});
  einsum(Exec(), "i,j->j", blank({0}).view(), x.view(), y.view());
  CHECK(y.read() == std::vector<double>{0, 0});
}

#if SHOAL_ENABLE_F32
TEST_CASE("a sum keeps growing beyond 2^24 ones", "[einsum][large]") {
  const Tensor<float, 1> ones({5000}, std::vector(5000, 1.0F));
  const Tensor<float, 0> sum({});
  // The first lowers to trace, and the second, whose dimensions do not merge, to loops.
  for (const int stride : {0, 1}) {
    einsum(Exec(), "ij->", strided<Exec>(ones.view().array.data, {5000, 5000}, {0, stride}),
           sum.view());
    CHECK(sum.read()[0] == 25e6F);
  }
}
#endif

TEST_CASE("a bad string gets a message that points at the character", "[einsum]") {
  const auto a = blank({2, 3});
  const auto b = blank({3, 3});
  const auto [subscripts, position, cause] = GENERATE(table<std::string, int, std::string>({
      {"i1,jk", 1, "must be a letter"},
      {"ij,j\xc3\xa9", 4, "must be a letter"},
      {"ij,jk-ik", 5, "must follow '->'"},
      {"ij,jk->ik->", 9, "only one '->'"},
      {"ij,jk->i,k", 8, "only one output"},
      {"i..,jk", 1, "part of an ellipsis"},
      {"...i...,jk", 4, "only one ellipsis"},
      {"ij->i", 2, "name 1 input, but the call has 2"},
      {"ij,jk,kl", 6, "name 3 inputs"},
      {"ijk,jk", 2, "input 1 (2, 3) has 2 dimensions, but 3 labels"},
      {"ij, k", 3, "input 2 (3, 3) has 2 dimensions, but 1 label"},
      {"ii,jk", 1, "unequal extents"},
      {"ij,ik", 3, "does not broadcast with the 2 of input 1"},
      {"ij,jk->iz", 8, "no input has this label"},
      {"ij,jk->ii", 8, "may not repeat"},
      {"...j,jk->k", 9, "needs an ellipsis"},
  }));
  CAPTURE(subscripts);
  CHECK_THROWS_WITH(einsum_extents(subscripts, a.view(), b.view()),
                    says(cause) && says("\n  " + std::string(position, ' ') + "^"));
}

TEST_CASE("subscripts past the limits are refused", "[einsum]") {
  const auto x = blank({2});
  CHECK(einsum_extents("i" + std::string(1023, ' '), x.view()) == std::vector<Index>{2});
  CHECK_THROWS_WITH(einsum_extents("i" + std::string(1024, ' '), x.view()),
                    says("at most 1024 characters"));
  CHECK_THROWS_WITH(einsum_extents(std::string(63, ','), x.view()), says("name 64 inputs"));
  CHECK_THROWS_WITH(einsum_extents(std::string(64, ','), x.view()), says("at most 64 inputs"));
}

TEST_CASE("an extent of zero does not hide a product too large to address", "[einsum]") {
  constexpr Index huge = Index{1} << 40;
  double* const nowhere = nullptr;
  const auto empty = strided<Exec>(nowhere, {0, huge}, {0, 0});
  const auto x = strided<Exec>(nowhere, {huge}, {0});
  CHECK_THROWS_WITH(EinsumPlan("za,b,a,b->z", empty, x, x, x, strided<Exec>(nowhere, {0}, {1})),
                    says("too large for any memory"));
}

TEST_CASE("the output must have the extents that the subscripts give", "[einsum]") {
  const auto a = blank({7, 2, 3});
  CHECK(einsum_extents(" ...kB , Bj ", a.view(), blank({3, 5}).view()) ==
        std::vector<Index>{7, 5, 2});
  CHECK_THROWS_WITH(einsum(Exec(), "bij->ji", a.view(), blank({2, 3}).view()),
                    says("'ji' must have the extents (3, 2), but has (2, 3)"));
}

}  // namespace shoal::test
