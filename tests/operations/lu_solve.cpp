#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("lu_solve takes our factors and LAPACK's", "[lu_solve]", Scalars) {
  SHOAL_EACH_PATH_OF(lu_solve, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const int n : gallery_orders(exec)) {
    const Matrices a = invertible_gallery(generate, n);
    const int count = size_of(a);
    const int k = n % 2 == 0 ? 1 : 19;
    const Layout layout = layout_number(generate.integer(5));
    std::vector<lapack::Lu> theirs;
    for (const Dense& matrix : a) theirs.push_back(lapack::lu(matrix));
    const DeviceBatch<TestType> factors(batch_of(count, [&](int i) { return theirs[i].factors; }),
                                        layout);
    const DeviceBatch<int> pivots(batch_of(count, [&](int i) { return theirs[i].pivots; }), layout);

    for (const bool ours : {false, true}) {
      if (ours) {
        lu(exec, DeviceBatch<TestType>(a).matrices(), factors.matrices(), pivots.vectors(),
           InfoBatch(count).scalars());
      }
      for (const Op op : {Op::plain, Op::transpose, Op::adjoint}) {
        const Matrices applied = batch_of(count, [&](int i) { return with_op(op, a[i]); });
        const Matrices b = batch_of(
            count, [&](int i) { return precision.round(applied[i] * generate.general(n, k)); });
        const DeviceBatch<TestType> in_place(b, layout);
        lu_solve(exec, factors.matrices(), pivots.vectors(), in_place.matrices(),
                 in_place.matrices(), {.op = op});
        const Matrices x = in_place.read();
        for (int i = 0; i < count; ++i) {
          CAPTURE(n, ours, op, i);
          REQUIRE(precision.solve_ratio(applied[i], x[i], b[i]) < ratio_limit);
        }
      }
    }
  }
}

TEST_CASE("a pivot that names no row gives NaN", "[lu_solve]") {
  SHOAL_EACH_PATH_OF(lu_solve, exec);
  for (const int n : kernel_orders(exec)) {
    CAPTURE(n);
    const Dense counting = Dense::tabulate(n, 1, [](int i, int) { return i; });
    Matrices swaps(3, counting);
    swaps[0](0, 0) = 1;
    swaps[1](n - 1, 0) = n;
    swaps[2](0, 0) = -1;
    Dense swapped = counting;
    std::swap(swapped(0, 0), swapped(1, 0));

    const DeviceBatch<double> factors({Dense::identity(n)});
    const DeviceBatch<int> pivots(swaps);
    const DeviceBatch<double> b({counting});
    const DeviceBatch<double> x(3, n, 1);
    lu_solve(exec, factors.matrices(), pivots.vectors(), b.vectors(), x.vectors());
    CHECK(x.read() == Matrices{swapped, Dense(n, 1, nan), Dense(n, 1, nan)});
  }
}

}  // namespace shoal::test
