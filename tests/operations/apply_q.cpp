#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("apply_q takes LAPACK's factors, on either side", "[apply_q]", Scalars) {
  SHOAL_EACH_PATH_OF(apply_q, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  for (const auto [m, n] : gallery_shapes(gallery_orders(exec))) {
    const lapack::Qr compact = lapack::qr(generate.general(m, n));
    const Dense q = lapack::form_q(compact);
    const Layout layout = n == 1 ? Layout::row : layout_number(generate.integer(5));
    const DeviceBatch<TestType> factors({compact.factors}, layout);
    const DeviceBatch<TestType> tau({compact.tau}, layout);
    for (const Op op : {Op::plain, Op::transpose, Op::adjoint}) {
      for (const Side side : {Side::left, Side::right}) {
        CAPTURE(m, n, op, side);
        const bool left = side == Side::left;
        const Dense applied = with_op(op, q);
        const Matrices b = generate.general(2, left ? m : 18, left ? 18 : m);
        const DeviceBatch<TestType> in_place(b, layout);
        apply_q(exec, factors.matrices(), tau.vectors(), in_place.matrices(), in_place.matrices(),
                {.side = side, .op = op});
        REQUIRE(precision.difference_ratio(in_place.read()[1],
                                           left ? applied * b[1] : b[1] * applied) < ratio_limit);

        const Matrices vectors = generate.general(2, m, 1);
        const DeviceBatch<TestType> x(2, m, 1, layout);
        apply_q(exec, factors.matrices(), tau.vectors(), DeviceBatch<TestType>(vectors).vectors(),
                x.vectors(), {.side = side, .op = op});
        REQUIRE(precision.difference_ratio(x.read()[1], (left ? applied : applied.transposed()) *
                                                            vectors[1]) < ratio_limit);
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("apply_q undoes qr_compact, in many columns and near overflow", "[apply_q]",
                        Scalars) {
  SHOAL_EACH_PATH_OF(apply_q, exec);
  constexpr Precision precision = precision_of<TestType>;
  Generator generate(precision);
  const Real largest = precision.is_single ? 0x1p123L : 0x1p1019L;
  for (const int m : kernel_orders(exec)) {
    CAPTURE(m);
    const Matrices a{generate.general(m, 128), Number(largest) * generate.general(m, 128)};
    const DeviceBatch<TestType> device_a(a);
    const DeviceBatch<TestType> factors(2, m, 128);
    const DeviceBatch<TestType> tau(2, m, 1);
    qr_compact(exec, device_a.matrices(), factors.matrices(), tau.vectors(),
               InfoBatch(2).scalars());
    apply_q(exec, factors.matrices(), tau.vectors(), device_a.matrices(), device_a.matrices(),
            {.op = Op::adjoint});
    for (const int i : {0, 1}) {
      CHECK(precision.difference_ratio(device_a.read()[i], factors.read()[i].upper()) <
            ratio_limit);
    }
  }
}

}  // namespace shoal::test
