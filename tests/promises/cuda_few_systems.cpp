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
    return precision.round(Dense::tabulate(rows, cols, [&](int, int) {
      const Real real = generate.integer(3) - 1;
      return Number(real, generate.integer(3) - 1);
    }));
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
  // The first A is the one that a broadcast shares.
  add(generate.general(n, n), generate.general(n, k));
  if (k > 0) systems.b.back()(n - 1, k - 1) = nan;
  for (const Real of_a : {subnormal, Real(1), huge}) {
    for (const Real of_b : {subnormal, Real(1), huge}) add(scaled(of_a, n), scaled(of_b, k));
  }
  for (int i = 0; i < 6; ++i) add(small_integers(n, n), Number(-1) * small_integers(n, k));
  for (const Number zero : {Number(0), Number(0, -0.0L), Number(-0.0L)})
    add(precision.round(Number(-1, -1) * Dense::identity(n)), Dense(n, k, zero));
  add(Dense(n, n), generate.general(n, k));
  add(Dense(n, n, infinity), generate.general(n, k));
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

enum class Call { plain, adjoint_a, adjoint_b, shared_a, in_place };

struct Solutions {
  std::string_view kernel;
  Matrices x;
  std::vector<int> info;
};

template <class T>
Solutions solutions_of(const Systems& systems, int count, Layout layout, Call call) {
  Matrices stored_b = repeated(systems.b, count);
  if (call == Call::adjoint_b) {
    for (Dense& matrix : stored_b) matrix = matrix.adjoint();
  }
  const DeviceBatch<T> a(repeated(systems.a, call == Call::shared_a ? 1 : count), layout);
  const DeviceBatch<T> b(stored_b, layout);
  const DeviceBatch<T> apart(count, systems.b[0].rows(), systems.b[0].cols(), layout);
  const DeviceBatch<T>& x = call == Call::in_place ? b : apart;
  const InfoBatch info(count, layout);
  const auto solve_for = [&](const auto& left, const auto& right) {
    const Kernel kernel = solve(Exec(), left, right, x.matrices(), info.scalars());
    return Solutions{kernel.name, x.read(), info.values()};
  };
  if (call == Call::adjoint_a) return solve_for(adjoint(a.matrices()), b.matrices());
  if (call == Call::adjoint_b) return solve_for(a.matrices(), adjoint(b.matrices()));
  return solve_for(a.matrices(), b.matrices());
}

/// Returns whether the two batches met different kernels.
template <class T>
bool compare_few_with_many(Generator& generate, int n, int k, Call call) {
  constexpr int many = 513;
  const Layout layout = layout_number(generate.integer(5));
  CAPTURE(n, k, layout, call);
  const Systems systems = awkward_systems(generate, n, k);
  const int few = size_of(systems.a);
  const Solutions of_few = solutions_of<T>(systems, few, layout, call);
  const Solutions of_many = solutions_of<T>(systems, many, layout, call);
  for (int i = 0; i < few; ++i) {
    CAPTURE(i, of_few.x[i], of_many.x[i]);
    REQUIRE(of_few.info[i] == of_many.info[i]);
    REQUIRE(is_identical(of_few.x[i], of_many.x[i]));
  }
  return of_few.kernel != of_many.kernel;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a few tiny systems get the bits that many do", "[cuda][bits][tour]",
                        Scalars) {
  Generator generate(precision_of<TestType>);
  for (int n = 1; n <= 8; ++n) {
    CAPTURE(n);
    for (const Call call :
         {Call::plain, Call::adjoint_a, Call::adjoint_b, Call::shared_a, Call::in_place}) {
      for (const int k : {0, 1, 3}) CHECK(compare_few_with_many<TestType>(generate, n, k, call));
    }
    const int most_columns = n <= 4 ? 28 : 24;
    CHECK(compare_few_with_many<TestType>(generate, n, most_columns, Call::plain));
    CHECK_FALSE(compare_few_with_many<TestType>(generate, n, most_columns + 1, Call::plain));
  }
}

}  // namespace shoal::test
