#include <shoal/map.hpp>

#include <numeric>

#include "support/tensor.hpp"
#include "support/testing.hpp"

namespace shoal::test {

struct Digits {
  KOKKOS_FUNCTION double operator()(double ones, int hundreds) const {
    return ones + 100 * hundreds;
  }
};

struct SumAndOrder {
  KOKKOS_FUNCTION void operator()(double x, double y, double& sum, int& is_less) const {
    sum += x;
    sum += y;
    is_less = x < y ? 1 : 0;
  }
};

struct Seven {
  KOKKOS_FUNCTION int operator()() const { return 7; }
};

struct ImaginaryPart {
  KOKKOS_FUNCTION double operator()(Kokkos::complex<double> z) const { return z.imag(); }
};

template <class T>
std::vector<T> counting(Index count) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST_CASE("map broadcasts inputs of different types, in any layout", "[map][tour]") {
  const auto [m, n] = GENERATE(table<Index, Index>({{1, 1}, {0, 4}, {3, 5}, {700, 3}, {2, 4100}}));
  std::vector<double> expected(2 * m * n);
  for (Index i = 0; i < 2 * m * n; ++i) expected[i] = i + 100 * (i / n % m);
  for (const Order from : all_orders) {
    const Tensor<double, 3> x({2, m, n}, counting<double>(2 * m * n), from);
    const Tensor<int, 2> column({m, 1}, counting<int>(m), from);
    for (const Order to : all_orders) {
      CAPTURE(m, n, from, to);
      const Tensor<double, 3> y({2, m, n}, to);
      map(Exec(), Digits(), x.view(), column.view(), y.view());
      CHECK((y.read() == expected));
    }
  }
}

TEST_CASE("map covers runs of every length", "[map]") {
  // A GPU's block takes 2,048 entries if they lie without gaps, and otherwise 1,024.
  for (const Index length : {1, 255, 256, 257, 769, 1023, 1024, 1025, 1793, 2047, 2049, 9000}) {
    for (const Order order : {Order::last_fastest, Order::reversed}) {
      CAPTURE(length, order);
      const Tensor<int, 1> y({length}, order);
      map(Exec(), Seven(), y.view());
      CHECK((y.read() == std::vector(length, 7)));
    }
  }
  const Tensor<int, 0> scalar({});
  map(Exec(), Seven(), scalar.view());
  CHECK(scalar.read() == std::vector{7});
}

TEST_CASE("map reads all inputs before it writes several outputs in place", "[map]") {
  const Tensor<double, 1> x({3}, {1, 5, 2});
  const Tensor<double, 1> y({3}, {4, 3, 2});
  const Tensor<int, 1> is_less({3}, Order::reversed);
  map(Exec(), SumAndOrder(), x.view(), y.view(), outputs(y.view(), is_less.view()));
  CHECK(y.read() == std::vector<double>{5, 8, 4});
  CHECK(is_less.read() == std::vector{1, 0, 0});
}

TEST_CASE("map works in place on a long run", "[map]") {
  constexpr Index length = 6000;
  const Tensor<double, 1> x({length}, counting<double>(length));
  const Tensor<int, 1> hundreds({length}, counting<int>(length));
  map(Exec(), Digits(), x.view(), hundreds.view(), x.view());
  std::vector<double> expected = counting<double>(length);
  for (double& entry : expected) entry *= 101;
  CHECK((x.read() == expected));
}

TEST_CASE("map conjugates an adjoint", "[map]") {
  const Tensor<Kokkos::complex<double>, 2> z({1, 2}, {{1, 2}, {3, 4}});
  const Tensor<double, 2> y({2, 1});
  map(Exec(), ImaginaryPart(), adjoint(z.view()), y.view());
  CHECK(y.read() == std::vector<double>{-2, -4});
}

TEST_CASE("map refuses bad operands, and a dry run writes nothing", "[map]") {
  const Tensor<double, 2> x({2, 2}, {1, 2, 3, 4});
  const Tensor<double, 2> wide({2, 3});
  const Tensor<int, 2> flags({2, 2});
  const Tensor<int, 2> row({1, 2});
  CHECK_THROWS_WITH(map(Exec(), Digits(), x.view(), row.view(), wide.view()),
                    says("shoal::map: input 1 does not broadcast") && says("result (2, 3)"));
  CHECK_THROWS_WITH(map(Exec(), Digits(), transpose(x.view()), flags.view(), x.view()),
                    says("overlaps input 1; to work in place"));
  CHECK_THROWS_WITH(map(Exec(), SumAndOrder(), x.view(), x.view(), outputs(x.view(), row.view())),
                    says("the outputs must have the same shape"));
  CHECK(map(dry_run(Exec()), Digits(), x.view(), flags.view(), x.view()).name != "none");
  CHECK(x.read() == std::vector<double>{1, 2, 3, 4});
}

}  // namespace shoal::test
