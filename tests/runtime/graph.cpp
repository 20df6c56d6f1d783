#include "runtime/arrays.hpp"

namespace shoal::test {

TEST_CASE("a graph runs only when replayed, on the values of that moment", "[graph]") {
  const Exec exec;
  const Index n = GENERATE(5, 130);
  const auto a = to_device(random_on_host(3, n, n));
  const auto x = to_device(random_vectors_on_host(3, n));
  const auto y = to_device(x), expected = to_device(x);
  const Kokkos::View<int*> info("info", 3);
  const auto step = [=](const auto& state) {
    gemv(exec, a, state, y, {.alpha = 2});
    solve(exec, a, y, state, info);
  };

  const Graph graph(exec, [=] { step(x); });
  CHECK(has_bits_of(to_host(x), to_host(expected)));
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    fill_random(exec, a, {.seed = seed});
    graph.replay();
    step(expected);
    CHECK(has_bits_of(to_host(x), to_host(expected)));
  }
  CHECK_FALSE(has_bits_of(to_host(x), random_vectors_on_host(3, n)));
}

TEST_CASE("a graph keeps the Views that its function holds", "[graph]") {
  const Exec exec;
  const Kokkos::View<double***> a("A", 2, 3, 3);
  {
    const Graph graph(exec, [=] { fill_random(exec, a); });
    CHECK(a.use_count() == 2);
  }
  CHECK(a.use_count() == 1);
}

TEST_CASE("an error in a recorded call leaves the instance usable", "[graph][provokes_errors]") {
  const Exec exec;
  const Kokkos::View<double***> a("A", 2, 3, 3), wide("wide", 2, 3, 4);
  CHECK_THROWS_AS(Graph(exec, [=] { gemm(exec, a, a, wide); }).replay(), InvalidArgument);
  CHECK_THROWS_WITH(Graph(exec, nullptr), says("no function"));
  Graph(exec, [=] { fill_random(exec, a, {.kind = RandomKind::positive_definite}); }).replay();
  CHECK(to_host(a)(1, 2, 2) > 0);
}

}  // namespace shoal::test
