#include "support/testing.hpp"

namespace shoal::test {

TEMPLATE_LIST_TEST_CASE("copy goes between any two layouts", "[copy]", Scalars) {
  SHOAL_EACH_PATH_OF(copy, exec);
  Generator generate(precision_of<TestType>);
  for (const auto [count, m, n] : std::vector<std::array<int, 3>>{{1, 1, 1},
                                                                  {2, 0, 3},
                                                                  {700, 3, 3},
                                                                  {67, 16, 16},
                                                                  {5, 33, 70},
                                                                  {150, 6, 6},
                                                                  {9, 65, 23},
                                                                  {3, 64, 128},
                                                                  {3000, 2, 2},
                                                                  {3, 1, 2500}}) {
    const Matrices a = generate.general(count, m, n);
    for (const Layout from : all_layouts) {
      const DeviceBatch<TestType> source(a, from);
      for (const Layout to : all_layouts) {
        CAPTURE(count, m, n, from, to);
        const DeviceBatch<TestType> destination(count, m, n, to);
        copy(exec, source.matrices(), destination.matrices());
        REQUIRE((destination.read() == a));
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("copy conjugates and broadcasts", "[copy]", Scalars) {
  SHOAL_EACH_PATH_OF(copy, exec);
  Generator generate(precision_of<TestType>);
  const Matrices a = generate.general(4, 3, 5);
  const DeviceBatch<TestType> source(a);
  const DeviceBatch<TestType> destination(4, 5, 3);
  copy(exec, adjoint(source.matrix(2)), destination.matrices());
  CHECK(destination.read() == Matrices(4, a[2].adjoint()));

  copy(exec, strided<Exec>(source.data(), {3}, {1}), destination.matrices());
  CHECK(destination.read()[3] == Dense(5, 1, 1) * a[0].block(0, 0, 1, 3));
  CHECK_THROWS_WITH(copy(exec, source.matrices(), destination.matrices()),
                    says("does not broadcast"));
}

}  // namespace shoal::test
