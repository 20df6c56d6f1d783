// Real Views and the adaptors, where the other tests use `strided`.

#include "support/testing.hpp"

namespace shoal::test {
namespace {

template <class View>
auto on_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
}

}  // namespace

TEMPLATE_TEST_CASE("Views of either layout, const or not, are operands", "[views]",
                   Kokkos::LayoutLeft, Kokkos::LayoutRight) {
  SHOAL_EACH_PATH(exec);
  using T = std::conditional_t<SHOAL_ENABLE_C128 == 1, Kokkos::complex<double>, double>;
  const Kokkos::View<T** [3][3], TestType> a("A", 2, 20);
  const Kokkos::View<T***, TestType> b("b", 2, 20, 3);
  const Kokkos::View<T***, TestType> x("x", 2, 20, 3);
  const Kokkos::View<int**, TestType> info("info", 2, 20);
  fill_random(exec, a, {.kind = RandomKind::positive_definite});
  fill_random_vectors(exec, b);
  spd_solve(exec, Kokkos::View<const T****, TestType>(a), b, x, info);
  throw_if_flagged(exec, info);

  const auto host_a = on_host(a);
  const auto host_b = on_host(b);
  const auto host_x = on_host(x);
  for (int p = 0; p < 40; ++p) {
    for (int i = 0; i < 3; ++i) {
      T residual = host_b(p / 20, p % 20, i);
      for (int j = 0; j < 3; ++j) {
        residual -= host_a(p / 20, p % 20, i, j) * host_x(p / 20, p % 20, j);
      }
      REQUIRE(Kokkos::abs(Kokkos::complex<double>(residual)) < 1e-14);
    }
  }
}

TEST_CASE("a single matrix needs no batch dimension", "[views]") {
  SHOAL_EACH_PATH(exec);
  const Kokkos::View<double**> a("A", 1, 1);
  const Kokkos::View<double*> b("b", 1);
  const Kokkos::View<int> info("info");
  Kokkos::deep_copy(a, 4.0);
  Kokkos::deep_copy(b, 2.0);
  Kokkos::deep_copy(info, 9);
  spd_solve(exec, a, b, b, info);
  CHECK(on_host(b)(0) == 0.5);
  CHECK(on_host(info)() == 0);
}

TEST_CASE("batch_last and transpose serve inputs and outputs", "[views]") {
  SHOAL_EACH_PATH(exec);
  const Kokkos::View<double****> a("A", 2, 3, 4, 5);  // 2×3 matrices in a 4×5 batch
  const Kokkos::View<double***> b("B", 3, 6, 5);      // 3×6 matrices in a batch of 5
  const Kokkos::View<double****> c("C", 6, 2, 4, 5);
  fill_random(exec, a, {.seed = 1});
  fill_random(exec, b, {.seed = 2});
  gemm(exec, batch_last<2>(a), batch_last(b), transpose(batch_last<2>(c)));

  const auto host_a = on_host(a);
  const auto host_b = on_host(b);
  const auto host_c = on_host(c);
  for (int p = 0; p < 4; ++p) {
    for (int q = 0; q < 5; ++q) {
      const Dense expected =
          Dense::tabulate(2, 3, [&](int i, int j) { return host_a(i, j, p, q); }) *
          Dense::tabulate(3, 6, [&](int i, int j) { return host_b(i, j, q); });
      REQUIRE(precision_of<double>.agree(
          Dense::tabulate(2, 6, [&](int i, int j) { return host_c(j, i, p, q); }), expected));
    }
  }
}

TEST_CASE("interleaved subviews of one allocation are disjoint", "[views]") {
  SHOAL_EACH_PATH(exec);
  const Kokkos::View<double***> whole("whole", 20, 4, 8);
  const auto columns = [&](int first) {
    return Kokkos::subview(whole, Kokkos::ALL, Kokkos::ALL, std::pair(first, first + 4));
  };
  Kokkos::deep_copy(whole, 2.0);
  gemm(exec, columns(0), columns(0), columns(4));
  const auto host = on_host(whole);
  CHECK(host(19, 3, 3) == 2);
  CHECK(host(0, 0, 4) == 16);
  CHECK_THROWS_WITH(gemm(exec, columns(0), columns(0), columns(3)), says("C overlaps A"));
}

TEST_CASE("an input may repeat its entries", "[views]") {
  SHOAL_EACH_PATH(exec);
  const DeviceBatch<double> sequence({Dense::tabulate(40, 1, [](int i, int) { return i; })});
  const DeviceBatch<double> c(20, 3, 3);
  // Sliding Hankel matrices, times matrices that repeat one row.
  gemm(exec, strided<Exec>(sequence.data(), {20, 3, 3}, {1, 1, 1}),
       strided<Exec>(sequence.data(), {20, 3, 3}, {1, 0, 1}), c.matrices());
  CHECK(c.read() == batch_of(20, [](int p) {
          return Dense::tabulate(3, 3, [&](int i, int j) { return 3 * (p + i + 1) * (p + j); });
        }));
}

}  // namespace shoal::test
