// CUDA solves a few tiny systems with a kernel of their own, which the results must not show.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

struct Systems {
  Matrices a;
  Matrices b;
};

/// Ones whose bits hang on the choice of pivots, on scaling and on the signs of zeros, and bad
/// ones.
Systems awkward_systems(Generator& generate, int n, int k) {
  const Precision precision = generate.precision();
  const auto small_integers = [&](int rows, int cols) {
    return Dense::tabulate(rows, cols, [&](int, int) { return Number(generate.integer(3) - 1); });
  };
  const auto scaled = [&](Real scale, int cols) {
    return precision.round(Number(scale) * generate.general(n, cols));
  };
  const Real huge = precision.is_single ? 0x1p126L : 0x1p1022L;
  const Real subnormal = precision.is_single ? 0x1p-135L : 0x1p-1050L;

  Systems systems;
  const auto add = [&](const Dense& a, const Dense& b) {
    systems.a.push_back(a);
    systems.b.push_back(b);
  };
  for (const Real of_a : {subnormal, Real(1), huge}) {
    for (const Real of_b : {subnormal, Real(1), huge}) add(scaled(of_a, n), scaled(of_b, k));
  }
  for (int i = 0; i < 6; ++i) add(small_integers(n, n), Number(-1) * small_integers(n, k));
  add(Number(-1) * Dense::identity(n), Dense(n, k, -0.0L));
  add(Dense(n, n), generate.general(n, k));
  add(Dense(n, n, infinity), generate.general(n, k));
  add(generate.general(n, n), generate.general(n, k));
  systems.b.back()(n - 1, k - 1) = nan;
  return systems;
}

Matrices repeated(const Matrices& some, int count) {
  return batch_of(count, [&](int i) { return some[i % some.size()]; });
}

/// Dense's own comparison takes the two zeros for equal.
bool is_identical(const Dense& a, const Dense& b) {
  const auto signs = [](const Dense& of) {
    const auto sign = [](Real x) { return std::isnan(x) ? x : std::copysign(Real(1), x); };
    return Dense::tabulate(of.rows(), of.cols(), [&](int i, int j) {
      return Number(sign(of(i, j).real()), sign(of(i, j).imag()));
    });
  };
  return a == b && signs(a) == signs(b);
}

struct Solutions {
  std::string_view kernel;
  Matrices x;
  std::vector<int> info;
};

template <class T>
Solutions solutions_of(const Systems& systems, int count, Layout layout, bool adjoint_a) {
  const DeviceBatch<T> a(repeated(systems.a, count), layout);
  const DeviceBatch<T> b(repeated(systems.b, count), layout);
  const DeviceBatch<T> x(count, systems.b[0].rows(), systems.b[0].cols(), layout);
  const InfoBatch info(count, layout);
  const auto solve_with = [&](const auto& matrices) {
    return solve(Exec(), matrices, b.matrices(), x.matrices(), info.scalars());
  };
  const Kernel kernel = adjoint_a ? solve_with(adjoint(a.matrices())) : solve_with(a.matrices());
  return {kernel.name, x.read(), info.values()};
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a few tiny systems get the bits that many do", "[cuda][bits][tour]",
                        Scalars) {
  constexpr int many = 513;
  Generator generate(precision_of<TestType>);
  for (int n = 1; n <= 8; ++n) {
    const int most_columns = n <= 4 ? 28 : 24;
    for (const int k : {1, 3, most_columns, most_columns + 1}) {
      const Layout layout = layout_number(generate.integer(5));
      const bool adjoint_a = generate.integer(2) == 1;
      CAPTURE(n, k, layout, adjoint_a);
      const Systems systems = awkward_systems(generate, n, k);
      const int few = size_of(systems.a);
      const Solutions of_few = solutions_of<TestType>(systems, few, layout, adjoint_a);
      const Solutions of_many = solutions_of<TestType>(systems, many, layout, adjoint_a);

      CHECK((of_few.kernel != of_many.kernel) == (k <= most_columns));
      for (int i = 0; i < few; ++i) {
        CAPTURE(i, of_few.x[i], of_many.x[i]);
        REQUIRE(of_few.info[i] == of_many.info[i]);
        REQUIRE(is_identical(of_few.x[i], of_many.x[i]));
      }
    }
  }
}

}  // namespace shoal::test
