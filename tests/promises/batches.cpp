#include <numeric>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

using Extents = std::array<int, 4>;

int count_of(const Extents& extents) {
  return std::accumulate(extents.begin(), extents.end(), 1, std::multiplies<>());
}

/// A flat batch seen as four dimensions, stored in a random order with some of them broadcast.
class Nesting {
 public:
  Nesting(Extents extents, bool may_broadcast, Generator& generate) : extents_(extents) {
    Extents order{0, 1, 2, 3};
    for (int d = 3; d > 0; --d) std::swap(order[d], order[generate.integer(d + 1)]);
    int stride = 1;
    for (const int d : order) {
      if (may_broadcast && generate.integer(3) == 0) extents_[d] = 1;
      strides_[d] = stride;
      stride *= extents_[d];
    }
  }

  [[nodiscard]] int count() const { return count_of(extents_); }

  /// The place in the flat batch of the matrix that serves this position of the broadcast shape.
  [[nodiscard]] int place(int position, const Extents& full) const {
    int result = 0;
    for (int d = 3; d >= 0; position /= full[d--]) {
      if (extents_[d] > 1) result += position % full[d] * strides_[d];
    }
    return result;
  }

  template <class Flat>
  [[nodiscard]] auto nest(const Flat& flat) const {
    std::array<Index, Flat::rank + 3> extents{};
    std::array<Index, Flat::rank + 3> strides{};
    for (int d = 0; d < Flat::rank + 3; ++d) {
      const auto [extent, stride] = flat.array.layout.dimensions[std::max(d - 3, 0)];
      extents[d] = d < 4 ? extents_[d] : extent;
      strides[d] = d < 4 ? strides_[d] * stride : stride;
    }
    return strided<Exec>(flat.array.data, extents, strides);
  }

 private:
  Extents extents_;
  Extents strides_{};
};

}  // namespace

TEST_CASE("four batch dimensions broadcast, whatever their strides", "[batch]") {
  SHOAL_EACH_PATH(exec);
  constexpr Precision precision = precision_of<double>;
  Generator generate(precision);
  for (int trial = 0; trial < 60; ++trial) {
    Extents full{};
    for (int& extent : full) extent = 1 + generate.integer(3);
    if (trial % 3 == 0) full[generate.integer(4)] = 33;
    const int count = count_of(full);
    const int n = 1 + generate.integer(9);
    const int k = trial % 5 == 0 ? 12 : 1 + generate.integer(2);
    const Layout layout = layout_number(trial / 5);
    CAPTURE(trial, n, k, layout);

    const Nesting a_nesting(full, true, generate);
    const Nesting b_nesting(full, true, generate);
    const Nesting x_nesting(full, false, generate);
    const Matrices a =
        batch_of(a_nesting.count(), [&](int) { return generate.positive_definite(n); });
    const Matrices b = generate.general(b_nesting.count(), n, k);
    const DeviceBatch<double> device_a(a, layout);
    const DeviceBatch<double> device_b(b, layout);
    const DeviceBatch<double> product(count, n, k, layout);
    const DeviceBatch<double> solution(count, n, k, layout);
    const DeviceBatch<double> substituted(count, n, k, layout);
    const DeviceBatch<double> eliminated(count, n, k, layout);
    const DeviceBatch<double> factor(count, n, n, layout);
    const DeviceBatch<double> fitted(count, n, k, layout);
    const DeviceBatch<double> inverse(count, n, n, layout);
    const DeviceBatch<double> pseudo_inverse(count, n, n, layout);
    const InfoBatch rank(count);
    const InfoBatch info(count);

    const auto nested_a = a_nesting.nest(device_a.matrices());
    const auto nested_b = b_nesting.nest(device_b.matrices());
    const auto nested_info = Nesting(full, false, generate).nest(info.scalars());
    gemm(exec, nested_a, nested_b, x_nesting.nest(product.matrices()));
    spd_solve(exec, nested_a, nested_b, x_nesting.nest(solution.matrices()), nested_info);
    REQUIRE(info.all_zero());
    solve(exec, nested_a, nested_b, x_nesting.nest(eliminated.matrices()), nested_info);
    solve_triangular(exec, nested_a, nested_b, x_nesting.nest(substituted.matrices()));
    cholesky(exec, nested_a, x_nesting.nest(factor.matrices()), nested_info);
    lstsq(exec, nested_a, nested_b, x_nesting.nest(fitted.matrices()),
          x_nesting.nest(rank.scalars()), nested_info);
    inv(exec, nested_a, x_nesting.nest(inverse.matrices()), nested_info);
    pinv(exec, nested_a, x_nesting.nest(pseudo_inverse.matrices()), nested_info);
    REQUIRE(rank.values() == std::vector<int>(count, n));

    const std::array results{product.read(), solution.read(),      substituted.read(),
                             factor.read(),  eliminated.read(),    fitted.read(),
                             inverse.read(), pseudo_inverse.read()};
    for (int position = 0; position < count; ++position) {
      const Dense& own_a = a[a_nesting.place(position, full)];
      const Dense& own_b = b[b_nesting.place(position, full)];
      const auto result = [&](int which) {
        return results[which][x_nesting.place(position, full)];
      };
      REQUIRE(precision.solve_ratio(own_a, own_b, result(0)) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a, result(1), own_b) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a.lower(), result(2), own_b) < ratio_limit);
      REQUIRE(precision.difference_ratio(result(3) * result(3).adjoint(), own_a) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a, result(4), own_b) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a, result(5), own_b) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a, result(6), Dense::identity(n)) < ratio_limit);
      REQUIRE(precision.solve_ratio(own_a, result(7), Dense::identity(n)) < ratio_limit);
    }
  }
}

TEST_CASE("systems that share a matrix are neighbours, however few", "[batch]") {
  const Kokkos::View<double****> a("A", 200, 1, 3, 3);
  const Kokkos::View<double***> b("b", 200, 2, 3);
  const Kokkos::View<int**> info("info", 200, 2);
  const auto problem = detail::make_solve_problem(detail::input(a), detail::input(b),
                                                  detail::output(b), detail::output(info));
  CHECK(problem.batch.extents[0] == 2);
  CHECK(problem.a.member_stride() == 0);
}

TEST_CASE("a batch of none is no work", "[batch]") {
  SHOAL_EACH_PATH(exec);
  for (const Operation<double>& operation : every_operation<double>()) {
    CAPTURE(operation.name);
    CHECK(operation.call(exec, Operands<double>(3)).name == "none");
  }
  // Views of no entries may have no address.
  const Kokkos::View<double***> empty("empty", 0, 3, 3);
  CHECK(gemm(exec, empty, Kokkos::View<double**>("B", 3, 3), empty).name == "none");
}

TEST_CASE("a batch may be larger than 65,535", "[batch][large]") {
  SHOAL_EACH_PATH(exec);
  constexpr int count = 131'073;
  const auto shear = [](Real by) { return Dense{{1, 0}, {by, 1}}; };
  const Matrices l = batch_of(count, [&](int i) { return shear(i); });
  const Matrices a = batch_of(count, [&](int i) { return l[i] * l[i].transposed(); });
  const DeviceBatch<double> device_l(l);
  const DeviceBatch<double> identity({Dense::identity(2)});
  const DeviceBatch<double> result(count, 2, 2);
  const InfoBatch info(count);

  solve_triangular(exec, device_l.matrices(), identity.matrices(), result.matrices());
  CHECK((result.read() == batch_of(count, [&](int i) { return shear(-i); })));
  gemm(exec, device_l.matrices(), transpose(device_l.matrices()), result.matrices());
  CHECK((result.read() == a));
  cholesky(exec, DeviceBatch<double>(a).matrices(), result.matrices(), info.scalars());
  CHECK((result.read() == l));

  const DeviceBatch<double> quadruple({Number(4) * Dense::identity(2)});
  spd_solve(exec, quadruple.matrices(), device_l.matrices(), result.matrices(), info.scalars());
  CHECK((result.read() == batch_of(count, [&](int i) { return Number(0.25) * l[i]; })));
  CHECK(info.all_zero());

  // With equal scores, each query gets the mean of V's rows.
  const DeviceBatch<double> zeros({Dense(2, 2)});
  attention(exec, zeros.matrices(), zeros.matrices(), device_l.matrices(), result.matrices());
  const Dense halves{{0.5, 0.5}, {0.5, 0.5}};
  CHECK((result.read() == batch_of(count, [&](int i) { return halves * l[i]; })));
}

}  // namespace shoal::test
