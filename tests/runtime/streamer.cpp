// The streamer's public interface. tests/queues has its chunks and its pipeline.

#include "runtime/arrays.hpp"

namespace shoal::test {
namespace {

struct AddFirstEntries {
  template <class In, class Out>
  void operator()(const Exec& exec, const In& in, const Out& out) const {
    Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(exec, 0, in.extent(0)), Add<In, Out>{in, out});
  }

  template <class In, class Out>
  struct Add {
    In in;
    Out out;
    KOKKOS_FUNCTION void operator()(int i) const { out(i) = in(i, 0, 0) + in(i, 0, 1); }
  };
};

}  // namespace

TEMPLATE_TEST_CASE("a streamed solve has the bits of one call", "[streamer]", Kokkos::LayoutRight,
                   Kokkos::LayoutLeft) {
  const Index count = 1001, n = 6;
  const Kokkos::View<double***, TestType, Kokkos::HostSpace> a("A", count, n, n);
  const Kokkos::View<double**, TestType, Kokkos::HostSpace> b("b", count, n), x("x", count, n);
  const Kokkos::View<int*, TestType, Kokkos::HostSpace> info("info", count);
  Kokkos::deep_copy(a, random_on_host(count, n, n));
  Kokkos::deep_copy(b, random_vectors_on_host(count, n));
  const auto expected = to_device(x);
  solve(Exec(), to_device(a), to_device(b), expected, to_device(info));

  Streamer streamer(Exec(), {.device_bytes = 60'000});
  CHECK(streamer.run(op::Solve{}, inputs(a, b), outputs(x, info)).chunks > 16);
  CHECK(has_bits_of(x, to_host(expected)));

  a(count - 1, 2, 2) = nan;
  streamer.run(op::Solve{}, inputs(a, b), outputs(b, info));
  CHECK((b(count - 2, 0) == x(count - 2, 0) && info(count - 2) == 0));
  CHECK((std::isnan(b(count - 1, 0)) && info(count - 1) == info_not_finite));
}

TEST_CASE("a streamed call may share an operand, use adaptors and add to its output",
          "[streamer]") {
  const auto a = random_on_host(500, 5, 4);
  const auto b = random_on_host(1, 5, 3);
  const auto c = random_on_host(500, 4, 3, 1);
  const auto expected = to_device(c);
  const auto a_on_device = to_device(a);
  gemm(Exec(), transpose(a_on_device), to_device(b), expected, {.beta = 2});

  const auto update = [](const Exec& exec, auto left, auto right, auto /*same_as_sum*/, auto sum) {
    gemm(exec, left, right, sum, {.beta = 2});
  };
  Streamer(Exec(), {.device_bytes = 30'000}).run(update, inputs(transpose(a), b, c), outputs(c));
  CHECK(has_bits_of(c, to_host(expected)));
}

TEST_CASE("the user's own kernels can be streamed", "[streamer]") {
  const auto a = random_on_host(700, 2, 3);
  const OnHost<double*> sums("sums", 700);
  Streamer(Exec(), {.device_bytes = 10'000}).run(AddFirstEntries(), inputs(a), outputs(sums));
  for (Index i = 0; i < 700; ++i) REQUIRE(sums(i) == a(i, 0, 0) + a(i, 0, 1));
}

TEST_CASE("a streamed call's own error reaches the caller, with nothing written", "[streamer]") {
  const auto a = random_on_host(700, 2, 3);
  const OnHost<double***> x("x", 700, 2, 3);
  const OnHost<int*> info("info", 700);
  Streamer streamer(Exec(), {.device_bytes = 10'000});
  CHECK_THROWS_WITH(streamer.run(op::Inv{}, inputs(a), outputs(x, info)), says("shoal::inv"));
  CHECK(std::count(x.data(), x.data() + x.size(), 0.0) == 700 * 6);
}

}  // namespace shoal::test
