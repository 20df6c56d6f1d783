#include <numeric>

#include "support/reals.hpp"
#include "support/untiled_attention.hpp"

namespace shoal::test {
namespace {

struct AttentionCase {
  AttentionShape shape;
  AttentionOptions options{};
  bool masked = false;
};

constexpr AttentionOptions causal{.causal = true};
constexpr AttentionOptions causal_from_top{.causal = true, .alignment = CausalAlignment::top_left};

template <std::size_t Rank>
auto as_mask(const Tensor<unsigned char, Rank>& bytes) {
  const auto array = bytes.view().array;
  return Strided<const bool, Rank, Exec::memory_space>{
      {reinterpret_cast<const bool*>(array.data), array.layout}};
}

/// Random operands, which a test may change before it runs both passes.
template <class T>
struct Attention {
  using Results = AttentionResults<T, detail::Widened<T>>;

  AttentionCase given;
  AttentionShape s = given.shape;
  Index heads = s.key_heads * s.group;
  std::vector<T> q = random_entries<T>(heads * s.queries * s.size, 2, 1);
  std::vector<T> k = random_entries<T>(s.key_heads * s.keys * s.size, 2, 2);
  std::vector<T> v = random_entries<T>(s.key_heads * s.keys * s.value_size, 2, 3);
  std::vector<T> d_o = random_entries<T>(heads * s.queries * s.value_size, 2, 4);
  std::vector<unsigned char> mask = random_mask();

  [[nodiscard]] std::vector<unsigned char> random_mask() const {
    std::vector<unsigned char> sees;
    for (const double draw : random_entries<double>(s.key_heads * s.queries * s.keys, 1, 5)) {
      sees.push_back(!given.masked || draw < 0.4 ? 1 : 0);
    }
    return sees;
  }

  [[nodiscard]] AttentionData data() const {
    const Index reach =
        given.options.alignment == CausalAlignment::top_left ? 0 : s.keys - s.queries;
    std::vector<unsigned char> sees = mask;
    for (Index place = 0; place < std::ssize(sees) && given.options.causal; ++place) {
      if (place % s.keys > place / s.keys % s.queries + reach) sees[place] = 0;
    }
    const double scale = given.options.scale.value_or(1 / std::sqrt(std::max<Index>(s.size, 1)));
    return {s,
            exactly(q),
            exactly(k),
            exactly(v),
            exactly(d_o),
            sees,
            static_cast<detail::Widened<T>>(scale)};
  }

  Results run(const Launch<Exec>& exec, Order order = Order::last_fastest) const {
    using Rows = Tensor<T, 4>;
    const Rows queries({s.key_heads, s.group, s.queries, s.size}, q, order);
    const Rows keys({s.key_heads, 1, s.keys, s.size}, k, order);
    const Rows values({s.key_heads, 1, s.keys, s.value_size}, v, order);
    const Rows slopes({s.key_heads, s.group, s.queries, s.value_size}, d_o, order);
    const Tensor<unsigned char, 4> sees({s.key_heads, 1, s.queries, s.keys}, mask, order);
    const Rows o(slopes.extents(), order);
    const Tensor<detail::Widened<T>, 3> lse({s.key_heads, s.group, s.queries}, order);
    const Rows dq(queries.extents(), order);
    const Rows dk(keys.extents(), order);
    const Rows dv(values.extents(), order);
    const auto both_passes = [&](const auto&... masks) {
      attention(exec, queries.view(), keys.view(), values.view(), masks..., o.view(), lse.view(),
                given.options);
      attention_backward(exec, queries.view(), keys.view(), values.view(), masks..., o.view(),
                         lse.view(), slopes.view(), dq.view(), dk.view(), dv.view(), given.options);
    };
    given.masked ? both_passes(as_mask(sees)) : both_passes();
    return {o.read(), dq.read(), dk.read(), dv.read(), lse.read()};
  }
};

template <class Entry, class LogEntry>
auto matrices_of(const AttentionResults<Entry, LogEntry>& results) {
  return std::array{results.o, results.dq, results.dk, results.dv};
}

Real distance_between(const std::vector<Real>& a, const std::vector<Real>& b) {
  Real squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) squares += (a[i] - b[i]) * (a[i] - b[i]);
  return std::sqrt(squares);
}

/// For shapes too small to compare two sums of random errors. Scores and results are of order one.
template <class T>
void check_each_entry(const Attention<T>& problem, const Launch<Exec>& exec,
                      Order order = Order::last_fastest) {
  const auto actual = matrices_of(problem.run(exec, order));
  const auto expected = matrices_of(untiled_attention<Real>(problem.data()));
  for (int result = 0; result < 4; ++result) {
    CAPTURE(result);
    const std::vector<Real> values = exactly(actual[result]);
    Index wrong = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Real exact = expected[result][i];
      wrong += !(std::abs(values[i] - exact) <=
                 ratio_limit * Rounding<T>::of_storage * (1 + std::abs(exact)));
    }
    CHECK(wrong == 0);
  }
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("attention has at most twice the error of the untiled form", "[attention]",
                        RealTypes) {
  SHOAL_EACH_PATH(exec);
  int number = 0;
  for (const AttentionCase& given : {AttentionCase{{3, 1, 64, 64, 64, 64}},
                                     {{5, 1, 50, 37, 24, 40}, causal, /*masked=*/true},
                                     {{2, 3, 33, 60, 32, 32}, causal},
                                     {{1, 1, 200, 270, 128, 128}, causal},
                                     {{1, 2, 140, 70, 72, 19}, causal_from_top, /*masked=*/true},
                                     {{2, 1, 150, 65, 17, 100}, {.scale = -0.3, .causal = true}},
                                     {{1, 1, 20, 1100, 16, 48}},
                                     {{1, 1, 40, 40, 150, 9}}}) {
    CAPTURE(number);
    const Attention<TestType> problem{given};
    const auto results =
        problem.run(exec, number++ % 4 == 1 ? Order::by_columns : Order::last_fastest);
    const auto reference = untiled_attention<Real>(problem.data());
    const auto actual = matrices_of(results);
    const auto expected = matrices_of(reference);
    const auto untiled = matrices_of(untiled_attention<TestType>(problem.data()));
    for (int result = 0; result < 4; ++result) {
      CAPTURE(result);
      CHECK(distance_between(exactly(actual[result]), expected[result]) /
                distance_between(untiled[result], expected[result]) <=
            2);
    }
    Index wrong = 0;
    for (std::size_t i = 0; i < results.log_sum_exp.size(); ++i) {
      wrong += !Rounding<detail::Widened<TestType>>::allows(results.log_sum_exp[i],
                                                            reference.log_sum_exp[i], 4);
    }
    CHECK(wrong == 0);
  }
}

TEMPLATE_LIST_TEST_CASE("attention takes tiny and empty shapes", "[attention]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  int number = 0;
  for (const AttentionShape& shape : {AttentionShape{2, 1, 1, 1, 1, 1},
                                      {1, 2, 1, 70, 1, 3},
                                      {2, 1, 66, 1, 2, 1},
                                      {2, 2, 3, 0, 4, 4},
                                      {2, 2, 0, 3, 4, 4},
                                      {2, 2, 3, 5, 0, 4},
                                      {2, 2, 3, 5, 4, 0},
                                      {0, 1, 3, 3, 4, 4},
                                      {1, 0, 3, 3, 4, 4}}) {
    CAPTURE(number);
    check_each_entry(Attention<TestType>{{shape}}, exec, all_orders[number++ % 4]);
  }
}

TEST_CASE("attention's gradients match finite differences", "[attention]") {
  SHOAL_EACH_PATH(exec);
  const Attention<double> problem{{{1, 2, 4, 6, 3, 2}, causal, /*masked=*/true}};
  const auto results = problem.run(exec);
  const auto check_gradient = [&](std::vector<Real> AttentionData::*input,
                                  const std::vector<double>& gradient) {
    constexpr Real step = 1e-6;
    const auto loss = [&](std::size_t moved, Real by) {
      AttentionData data = problem.data();
      (data.*input)[moved] += by;
      const std::vector<Real> o = untiled_attention<Real>(data).o;
      return std::inner_product(o.begin(), o.end(), data.d_o.begin(), Real(0));
    };
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      CHECK(std::abs(gradient[i] - (loss(i, step) - loss(i, -step)) / (2 * step)) < 1e-9);
    }
  };
  check_gradient(&AttentionData::q, results.dq);
  check_gradient(&AttentionData::k, results.dk);
  check_gradient(&AttentionData::v, results.dv);
}

TEMPLATE_LIST_TEST_CASE("a query that sees no key gives zeros", "[attention]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  const auto entries = [](const std::vector<Real>& values) {
    return std::vector<TestType>(values.begin(), values.end());
  };
  Attention<TestType> problem{{{1, 1, 2, 3, 1, 1}, {.scale = 1}, /*masked=*/true}};
  problem.q = entries({0, 0});
  problem.k = entries({1, 2, 3});
  problem.v = entries({2, 4, 9});
  problem.d_o = entries({1, 1});
  problem.mask = {1, 1, 0, 0, 0, 0};
  const auto results = problem.run(exec);
  const Real tolerance = 16 * Rounding<TestType>::of_storage;
  CHECK(exactly(results.o) == std::vector<Real>{3, 0});
  CHECK(distance_between(exactly(results.dq), {0.5, 0}) < tolerance);
  CHECK(exactly(results.dq)[1] == 0);
  CHECK(exactly(results.dk) == std::vector<Real>{0, 0, 0});
  CHECK(distance_between(exactly(results.dv), {0.5, 0.5, 0}) < tolerance);
  CHECK(results.log_sum_exp[1] == -infinity);
}

TEMPLATE_LIST_TEST_CASE("a causal mask on unequal lengths has either alignment", "[attention]",
                        RealTypes) {
  SHOAL_EACH_PATH(exec);
  // With equal scores, a query gets the mean of the values that it sees.
  const auto means = [&](Index keys, const AttentionOptions& options) {
    Attention<TestType> problem{{{1, 1, 2, keys, 1, 1}, options}};
    problem.q.assign(2, TestType(0));
    for (Index key = 0; key < keys; ++key) problem.v[key] = 10 * (key + 1);
    return exactly(problem.run(exec).o);
  };
  const Real rounding = 4 * Rounding<TestType>::of_storage;
  CHECK(distance_between(means(4, causal), {20, 25}) < 25 * rounding);
  CHECK(distance_between(means(4, causal_from_top), {10, 15}) < 15 * rounding);
  CHECK(distance_between(means(65, causal), {325, 330}) < 330 * rounding);
  CHECK(distance_between(means(65, causal_from_top), {10, 15}) < 15 * rounding);
}

TEMPLATE_LIST_TEST_CASE("whole tiles of keys may be masked, and a masked key does not reach O",
                        "[attention]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  Attention<TestType> problem{{{1, 1, 3, 300, 4, 4}, {}, /*masked=*/true}};
  for (Index place = 0; place < 3 * 300; ++place) problem.mask[place] = place % 300 >= 290 ? 1 : 0;
  check_each_entry(problem, exec);
  const auto before = problem.run(exec);
  problem.k[0] = nan;
  CHECK(have_same_bits(problem.run(exec).o, before.o));
}

TEMPLATE_LIST_TEST_CASE("huge scores pick one key, in both passes", "[attention]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  for (const Index length : {40, 70}) {
    Attention<TestType> problem{{{1, 1, length, length, 8, 8}, {.scale = 1e20}}};
    const auto results = problem.run(exec);
    const auto expected = untiled_attention<Real>(problem.data());
    const Real tolerance = 4 * static_cast<Real>(length) * Rounding<TestType>::of_storage;
    CHECK(distance_between(exactly(results.o), expected.o) < tolerance);
    CHECK(distance_between(exactly(results.dv), expected.dv) < tolerance);
  }
}

TEMPLATE_LIST_TEST_CASE("a head's bits depend on neither the run, its neighbours nor the layout",
                        "[attention][tour]", RealTypes) {
  for (const AttentionCase& given : {AttentionCase{{3, 1, 40, 64, 64, 32}, causal},
                                     {{3, 2, 130, 150, 40, 40}, causal, /*masked=*/true},
                                     {{2, 1, 70, 66, 128, 72}},
                                     {{2, 3, 40, 50, 16, 16}}}) {
    Attention<TestType> problem{given};
    const auto first_run = matrices_of(problem.run(on(Path::fast)));
    for (const Order order : all_orders) {
      const auto again = matrices_of(problem.run(on(Path::fast), order));
      for (int result = 0; result < 4; ++result)
        CHECK(have_same_bits(again[result], first_run[result]));
    }

    Attention<TestType> alone = problem;
    alone.s.key_heads = 1;
    problem.q.back() = problem.v.back() = nan;
    const auto of_one = matrices_of(alone.run(on(Path::fast)));
    const auto beside_nan = matrices_of(problem.run(on(Path::fast)));
    for (int result = 0; result < 4; ++result) {
      for (const auto& whole : {first_run[result], beside_nan[result]}) {
        CHECK(have_same_bits(whole.data(), of_one[result].data(), std::ssize(of_one[result])));
      }
    }
    alone.s.group = 1;
    const std::vector<TestType> dq = alone.run(on(Path::fast)).dq;
    CHECK(have_same_bits(dq.data(), first_run[1].data(), std::ssize(dq)));
  }
}

TEST_CASE("keys and masks broadcast, and shared keys may have a gradient for each head",
          "[attention]") {
  SHOAL_EACH_PATH(exec);
  Attention<double> problem{{{1, 6, 5, 7, 4, 4}, {}, /*masked=*/true}};
  const std::vector<unsigned char> padding{1, 1, 1, 0, 1, 0, 0};
  for (std::size_t place = 0; place < problem.mask.size(); ++place)
    problem.mask[place] = padding[place % 7];
  const auto expected = untiled_attention<Real>(problem.data());

  const Tensor<double, 4> q({2, 3, 5, 4}, problem.q);
  const Tensor<double, 2> k({7, 4}, problem.k);
  const Tensor<double, 2> v({7, 4}, problem.v);
  const Tensor<unsigned char, 1> mask({7}, padding);
  const Tensor<double, 4> d_o(q.extents(), problem.d_o);
  const Tensor<double, 4> o(q.extents());
  const Tensor<double, 3> lse({2, 3, 5});
  attention(exec, q.view(), k.view(), v.view(), as_mask(mask), o.view());
  CHECK(distance_between(exactly(o.read()), expected.o) < 1e-13);

  attention(exec, q.view(), k.view(), v.view(), as_mask(mask), o.view(), lse.view());
  const auto [outer, inner] = GENERATE(table<Index, Index>({{1, 1}, {2, 1}, {1, 3}, {2, 3}}));
  const Tensor<double, 4> dq(q.extents());
  const Tensor<double, 4> dk({outer, inner, 7, 4});
  const Tensor<double, 4> dv(dk.extents());
  attention_backward(exec, q.view(), k.view(), v.view(), as_mask(mask), o.view(), lse.view(),
                     d_o.view(), dq.view(), dk.view(), dv.view());
  const auto summed = [](const std::vector<double>& parts) {
    std::vector<Real> sum(Index{7} * 4);
    for (std::size_t i = 0; i < parts.size(); ++i) sum[i % sum.size()] += parts[i];
    return sum;
  };
  CHECK(distance_between(exactly(dq.read()), expected.dq) < 1e-13);
  CHECK(distance_between(summed(dk.read()), expected.dk) < 1e-13);
  CHECK(distance_between(summed(dv.read()), expected.dv) < 1e-13);
}

TEST_CASE("grouped heads give the bits of a dimension of their own", "[attention]") {
  SHOAL_EACH_PATH(exec);
  const Attention<double> problem{{{4, 3, 5, 7, 4, 4}, causal}};
  const Tensor<double, 4> q({2, 6, 5, 4}, problem.q);
  const Tensor<double, 4> k({2, 2, 7, 4}, problem.k);
  const Tensor<double, 4> v(k.extents(), problem.v);
  const Tensor<double, 4> d_o(q.extents(), problem.d_o);
  const Tensor<double, 4> o(q.extents());
  const Tensor<double, 3> lse({2, 6, 5});
  const Tensor<double, 4> dq(q.extents());
  const Tensor<double, 4> dk(k.extents());
  const Tensor<double, 4> dv(k.extents());
  constexpr AttentionOptions grouped{.causal = true, .grouped_heads = true};
  attention(exec, q.view(), k.view(), v.view(), o.view(), lse.view(), grouped);
  attention_backward(exec, q.view(), k.view(), v.view(), o.view(), lse.view(), d_o.view(),
                     dq.view(), dk.view(), dv.view(), grouped);
  CHECK(std::array{o.read(), dq.read(), dk.read(), dv.read()} == matrices_of(problem.run(exec)));
}

TEST_CASE("attention names what is wrong with a call", "[attention]") {
  const auto rows = [](Index heads, Index length, Index size) {
    return Tensor<double, 3>({heads, length, size});
  };
  const auto q = rows(6, 5, 4);
  const auto k = rows(6, 7, 4);
  const auto o = rows(6, 5, 4);
  const auto forward = [&](const auto& keys, const auto& values, const auto& result,
                           const AttentionOptions& options = {}) {
    attention(Exec(), q.view(), keys.view(), values.view(), result.view(), options);
  };
  CHECK_THROWS_WITH(forward(rows(6, 7, 3), k, o),
                    says("K must hold 7x4 matrices") && says("K (6, 7, 3)"));
  CHECK_THROWS_WITH(forward(k, rows(6, 8, 4), o), says("V must hold 7x4 matrices"));
  CHECK_THROWS_WITH(forward(k, rows(6, 7, 9), o), says("O must hold 5x9 matrices"));
  CHECK_THROWS_WITH(forward(k, k, q), says("the output O overlaps Q"));
  CHECK_THROWS_WITH(forward(k, k, o, {.scale = static_cast<double>(nan)}),
                    says("the scale must be finite"));
  CHECK_THROWS_WITH(forward(k, k, o, {.alignment = CausalAlignment::top_left}),
                    says("the option causal is not set"));

  const auto few = rows(2, 7, 4);
  constexpr AttentionOptions grouped{.grouped_heads = true};
  CHECK_THROWS_WITH(forward(few, few, o), says("set the option grouped_heads"));
  CHECK_THROWS_WITH(forward(rows(4, 7, 4), rows(4, 7, 4), o, grouped),
                    says("must divide that of the queries"));
  const auto masked = [&](const auto& keys, const Tensor<unsigned char, 3>::Extents& extents) {
    attention(Exec(), q.view(), keys.view(), keys.view(),
              as_mask(Tensor<unsigned char, 3>(extents)), o.view(), grouped);
  };
  CHECK_THROWS_WITH(masked(k, {1, 7, 5}), says("mask does not broadcast to 5x7 matrices"));
  CHECK_THROWS_WITH(masked(few, {2, 5, 7}), says("only K, V and their gradients"));

  const auto backward = [&](Index lse_heads, const auto& dk, const auto& dv) {
    attention_backward(Exec(), q.view(), k.view(), k.view(), o.view(),
                       Tensor<double, 2>({lse_heads, 5}).view(), o.view(), rows(6, 5, 4).view(),
                       dk.view(), dv.view());
  };
  CHECK_THROWS_WITH(backward(1, rows(6, 7, 4), rows(6, 7, 4)),
                    says("lse and dQ must have the same batch shape"));
  CHECK_THROWS_WITH(backward(6, rows(1, 7, 4), rows(6, 7, 4)),
                    says("dK and dV must have the same batch shape"));
  CHECK_THROWS_WITH(backward(6, rows(1, 7, 4), rows(1, 7, 4)),
                    says("dK has a batch extent of 1 where K has more"));
}

}  // namespace shoal::test
