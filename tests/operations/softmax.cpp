#include <numeric>

#include "support/reals.hpp"

namespace shoal::test {
namespace {

using Row = std::vector<Real>;

template <class T>
Row row_of(const std::vector<T>& entries, Index number, Index length) {
  Row row(length);
  for (Index i = 0; i < length; ++i) row[i] = detail::Widened<T>(entries[number * length + i]);
  return row;
}

Row log_softmax_of(Row x) {
  const Real largest = *std::max_element(x.begin(), x.end());
  Real sum = 0;
  for (const Real entry : x) sum += std::exp(entry - largest);
  for (Real& entry : x) entry = entry - largest - std::log(sum);
  return x;
}

/// Both sides of each way of sharing a row, and rows of several pieces.
constexpr std::array softmax_lengths{1, 3, 8, 17, 64, 129, 256, 260, 513, 1024, 2100, 8200, 33000};

Index rows_for(Index length) { return length <= 260 ? 35 : length <= 2100 ? 5 : 2; }

}  // namespace

TEMPLATE_LIST_TEST_CASE("softmax and log_softmax are accurate in every entry", "[softmax]",
                        RealTypes) {
  SHOAL_EACH_PATH(exec);
  for (const Index length : softmax_lengths) {
    CAPTURE(length);
    const Index count = rows_for(length);
    const auto entries = random_entries<TestType>(count * length, 8);
    const Tensor<TestType, 2> x({count, length}, entries);
    const Tensor<TestType, 2> y({count, length});
    softmax(exec, x.view(), y.view());
    log_softmax(exec, x.view(), x.view());

    const std::vector<TestType> linear = y.read();
    const std::vector<TestType> logarithmic = x.read();
    Index wrong = 0;
    for (Index row = 0; row < count; ++row) {
      const Row expected = log_softmax_of(row_of(entries, row, length));
      for (Index i = 0; i < length; ++i) {
        const Real probability = std::exp(expected[i]);
        wrong +=
            !Rounding<TestType>::allows(linear[row * length + i], probability, 2 * probability);
        wrong += !Rounding<TestType>::allows(logarithmic[row * length + i], expected[i], 2);
      }
    }
    CHECK(wrong == 0);
  }
}

TEMPLATE_LIST_TEST_CASE("the backward passes follow their formulas", "[softmax]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  for (const Index length : softmax_lengths) {
    CAPTURE(length);
    const Index count = rows_for(length);
    const auto ys = random_entries<TestType>(count * length, 1);
    const auto dys = random_entries<TestType>(count * length, 1, 2);
    const Tensor<TestType, 2> y({count, length}, ys, all_orders[length % 4]);
    const Tensor<TestType, 2> dy({count, length}, dys);
    const Tensor<TestType, 2> dx({count, length}, all_orders[length % 3]);
    softmax_backward(exec, y.view(), dy.view(), dx.view());
    log_softmax_backward(exec, y.view(), dy.view(), dy.view());

    const std::vector<TestType> linear = dx.read();
    const std::vector<TestType> logarithmic = dy.read();
    const Real scale = std::sqrt(static_cast<Real>(length));
    Index wrong = 0;
    for (Index row = 0; row < count; ++row) {
      const Row value = row_of(ys, row, length);
      const Row slope = row_of(dys, row, length);
      const Real weighted = std::inner_product(value.begin(), value.end(), slope.begin(), Real(0));
      const Real plain = std::accumulate(slope.begin(), slope.end(), Real(0));
      for (Index i = 0; i < length; ++i) {
        wrong += !Rounding<TestType>::allows(linear[row * length + i],
                                             value[i] * (slope[i] - weighted), scale);
        wrong += !Rounding<TestType>::allows(logarithmic[row * length + i],
                                             slope[i] - std::exp(value[i]) * plain, 3 * scale);
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("the backward passes match finite differences", "[softmax]") {
  SHOAL_EACH_PATH(exec);
  constexpr Index length = 11;
  const bool is_linear = GENERATE(true, false);
  const auto xs = random_entries<double>(length, 2);
  const auto dys = random_entries<double>(length, 1, 2);
  const Tensor<double, 1> y({length}, xs);
  const Tensor<double, 1> dx({length}, dys);
  if (is_linear) {
    softmax(exec, y.view(), y.view());
    softmax_backward(exec, y.view(), dx.view(), dx.view());
  } else {
    log_softmax(exec, y.view(), y.view());
    log_softmax_backward(exec, y.view(), dx.view(), dx.view());
  }

  const auto loss = [&](Index moved, Real by) {
    Row x = row_of(xs, 0, length);
    x[moved] += by;
    const Row logs = log_softmax_of(x);
    Real sum = 0;
    for (Index i = 0; i < length; ++i) sum += dys[i] * (is_linear ? std::exp(logs[i]) : logs[i]);
    return sum;
  };
  constexpr Real step = 1e-5;
  for (Index i = 0; i < length; ++i) {
    CHECK(std::abs(dx.read()[i] - (loss(i, step) - loss(i, -step)) / (2 * step)) < 1e-9);
  }
}

TEMPLATE_LIST_TEST_CASE("a row's bits depend on neither its place nor the alignment",
                        "[softmax][tour]", RealTypes) {
  for (const Index length : {5, 64, 300, 2104, 33000}) {
    const Index count = rows_for(length);
    const auto entries = random_entries<TestType>(count * length, 8);
    const Tensor<TestType, 1> alone({length}, {entries.end() - length, entries.end()});
    const bool is_fast = softmax(Exec(), alone.view(), alone.view()).backend != Backend::portable;
    CHECK(is_fast == (fast_backend<Exec>() != Backend::portable));
    for (const Order order : all_orders) {
      CAPTURE(length, order);
      const Tensor<TestType, 2> x({count, length}, entries, order);
      softmax(Exec(), x.view(), x.view());
      CHECK(have_same_bits(x.read().data() + (count - 1) * length, alone.read().data(), length));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("whole pieces of a row may be masked", "[softmax]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  const auto [length, first] = GENERATE(table<Index, Index>({{5000, 4097}, {70000, 40000}}));
  std::vector<TestType> entries(length, static_cast<TestType>(-infinity));
  entries[first] = 0;
  entries.back() = std::log(Real(3));
  const Tensor<TestType, 1> x({length}, entries);
  softmax(exec, x.view(), x.view());
  const Row y = row_of(x.read(), 0, length);
  CHECK(std::abs(y[first] - 0.25) <= 2 * Rounding<TestType>::of_storage);
  CHECK(std::abs(y.back() - 0.75) <= 2 * Rounding<TestType>::of_storage);
  CHECK(std::count(y.begin(), y.end(), 0) == length - 2);
}

TEMPLATE_LIST_TEST_CASE("a row with no finite largest entry is NaN, and spoils no other",
                        "[softmax]", RealTypes) {
  SHOAL_EACH_PATH(exec);
  const Row given{-infinity, -infinity, 60000, 60000, 1, infinity, nan, 1, -60000, -infinity};
  const Tensor<TestType, 2> x({5, 2}, {given.begin(), given.end()});
  const Tensor<TestType, 2> y({5, 2});
  softmax(exec, x.view(), y.view());
  log_softmax(exec, x.view(), x.view());
  const Row linear = row_of(y.read(), 0, 10);
  const Row logarithmic = row_of(x.read(), 0, 10);
  for (const int i : {0, 1, 4, 5, 6, 7})
    CHECK((std::isnan(linear[i]) && std::isnan(logarithmic[i])));
  CHECK(Row{linear[2], linear[3], linear[8], linear[9]} == Row{0.5, 0.5, 1, 0});
  CHECK(Row{logarithmic[8], logarithmic[9]} == Row{0, -infinity});
}

TEST_CASE("softmax keeps subnormal probabilities", "[softmax]") {
  SHOAL_EACH_PATH(exec);
  const Tensor<double, 1> x({3}, {0, -730, -800});
  softmax(exec, x.view(), x.view());
  CHECK(Rounding<double>::allows(x.read()[1], std::exp(Real(-730)), 0));
  CHECK(x.read()[2] == 0);
}

TEST_CASE("softmax works along any axis, and broadcasts along the others", "[softmax]") {
  SHOAL_EACH_PATH(exec);
  const Real a = std::log(Real(3));
  const Tensor<double, 2> x({2, 1}, {0, static_cast<double>(a)});
  const Tensor<double, 3> y({2, 2, 3});
  softmax(exec, x.view(), y.view(), {.axis = GENERATE(1, -2)});
  for (int i = 0; i < 12; ++i) CHECK(std::abs(y.read()[i] - (i % 6 < 3 ? 0.25 : 0.75)) < 1e-15);

  CHECK_THROWS_WITH(softmax(exec, x.view(), y.view()),
                    says("x cannot be broadcast along the axis"));
  CHECK_THROWS_WITH(softmax(exec, y.view(), y.view(), {.axis = 3}), says("must be from -3 to 2"));
  CHECK_THROWS_WITH(softmax_backward(exec, x.view(), y.view(), x.view(), {.axis = 0}),
                    says("dy does not broadcast") && says("dy (2, 2, 3)"));
}

}  // namespace shoal::test
