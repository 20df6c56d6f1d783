#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class T>
Matrices solve_with_triangle(const Launch<Exec>& exec, const Matrices& a, const Matrices& b,
                             const SolveTriangularOptions& options = {},
                             Layout layout = Layout::row) {
  const DeviceBatch<T> device_a(a, layout);
  const DeviceBatch<T> device_b(b, layout);
  const DeviceBatch<T> device_x(static_cast<int>(b.size()), b[0].rows(), b[0].cols(), layout);
  solve_triangular(exec, device_a.matrices(), device_b.matrices(), device_x.matrices(), options);
  REQUIRE(device_b.read() == b);
  return device_x.read();
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("solve_triangular takes every option", "[solve_triangular]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const std::array column_counts{1, 1, 0, 3, 8, 11, 41};

  for (const int n : orders(exec)) {
    for (int variant = 0; variant < 8; ++variant) {
      const bool upper = (variant & 1) != 0;
      const bool right = (variant & 2) != 0;
      const bool unit = (variant & 4) != 0;
      const int k = column_counts[generate.integer(column_counts.size())];
      const int count = k > 8 ? 3 : count_for(n);
      const Layout layout = layout_number(generate.integer(5));
      CAPTURE(n, k, upper, right, unit, layout);

      const Matrices l = batch_of(count, [&](int) { return generate.lower_triangular(n); });
      const auto as_given = [&](int i, Number diagonal, Number elsewhere) {
        const Dense lower = (unit ? l[i].with_diagonal(diagonal) : l[i]).lower(elsewhere);
        return upper ? lower.transposed() : lower;
      };
      const Matrices b = generate.general(count, right ? k : n, right ? n : k);
      const Matrices x = solve_with_triangle<TestType>(
          exec, batch_of(count, [&](int i) { return as_given(i, nan, nan); }), b,
          {.triangle = upper ? Triangle::upper : Triangle::lower,
           .side = right ? Side::right : Side::left,
           .unit_diagonal = unit},
          layout);

      for (int i = 0; i < count; ++i) {
        const Dense a = as_given(i, 1, 0);
        const Real ratio = right
                               ? precision.solve_ratio(a.adjoint(), x[i].adjoint(), b[i].adjoint())
                               : precision.solve_ratio(a, x[i], b[i]);
        REQUIRE(ratio < ratio_limit);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("solve_triangular takes adjoints and vectors, in place",
                        "[solve_triangular]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const Matrices l = batch_of(5, [&](int) { return generate.lower_triangular(n); });
    const Matrices b = generate.general(5, n, 1);
    const DeviceBatch<TestType> device_l(l);
    const DeviceBatch<TestType> left(b);
    const DeviceBatch<TestType> right(b);
    solve_triangular(exec, adjoint(device_l.matrices()), left.vectors(), left.vectors(),
                     {.triangle = Triangle::upper});
    solve_triangular(exec, device_l.matrices(), right.vectors(), right.vectors(),
                     {.side = Side::right});
    for (int i = 0; i < 5; ++i) {
      CHECK(precision.solve_ratio(l[i].adjoint(), left.read()[i], b[i]) < ratio_limit);
      CHECK(precision.solve_ratio(l[i].transposed(), right.read()[i], b[i]) < ratio_limit);
    }

    // Rows of B, conjugated on the way in.
    const DeviceBatch<TestType> device_b(b);
    solve_triangular(exec, device_l.matrices(), adjoint(device_b.matrices()),
                     transpose(left.matrices()), {.side = Side::right});
    CHECK(precision.solve_ratio(l[0].transposed(), left.read()[0], b[0].adjoint().transposed()) <
          ratio_limit);
  }
}

TEMPLATE_LIST_TEST_CASE("solve_triangular divides at any scale", "[solve_triangular]", Scalars) {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<TestType>;
  const auto exponents = precision.is_single ? std::vector<int>{-149, -130, -80, 41, 80, 126}
                                             : std::vector<int>{-1074, -1030, -600, 401, 600, 1022};
  const Number direction(1, precision.is_complex ? 1 : 0);
  for (const int n : kernel_orders(exec)) {
    for (const int exponent : exponents) {
      CAPTURE(n, exponent);
      const Real c = std::ldexp(Real(1), exponent);
      const Matrices a{Dense(1, 1, c * direction).embedded(n, n, 1)};
      const Matrices b{Dense(1, 1, 2 * c).embedded(n, 1)};
      for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
        const Dense x = solve_with_triangle<TestType>(exec, a, b, {.triangle = triangle})[0];
        CHECK(precision.agree(x, Dense(1, 1, Real(2) / direction).embedded(n, 1)));
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("a zero diagonal spoils only its own solution", "[solve_triangular]",
                        Scalars) {
  SHOAL_EACH_PATH(exec);
  for (const int n : kernel_orders(exec)) {
    Matrices a(3, Dense::identity(n));
    a[1](n - 1, n - 1) = 0;
    const Dense ones(n, 1, 1);
    const Matrices x = solve_with_triangle<TestType>(exec, a, Matrices(3, ones));
    CHECK(x[0] == ones);
    CHECK(x[2] == ones);
    CHECK(x[1].block(0, 0, n - 1, 1) == Dense(n - 1, 1, 1));
    CHECK_FALSE(std::isfinite(std::abs(x[1](n - 1, 0))));
  }
}

TEST_CASE("solve_triangular solves 524,281 columns", "[solve_triangular][large]") {
  SHOAL_EACH_PATH(exec);
  constexpr int columns = 524'281;
  const Dense a{{1, 0}, {3, 2}};
  const Dense x = Dense::tabulate(2, columns, [](int i, int j) { return i == 0 ? j : -j; });
  CHECK(solve_with_triangle<double>(exec, {a}, {a * x})[0] == x);
}

}  // namespace shoal::test
