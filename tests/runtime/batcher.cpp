// The batcher's public interface. tests/queues has its policy and its threads.

#include <deque>
#include <thread>

#include "runtime/arrays.hpp"

namespace shoal::test {
namespace {

template <class View>
auto member(const View& batch, Index index) {
  const auto* const data = batch.data() + index * batch.stride(0);
  if constexpr (View::rank == 3) {
    return strided<Kokkos::HostSpace>(data, {batch.extent(1), batch.extent(2)},
                                      {batch.stride(1), 1});
  } else {
    return strided<Kokkos::HostSpace>(data, {batch.extent(1)}, {1});
  }
}

template <class Result>
std::vector<typename Result::value_type> entries_of(const Result& result) {
  return {result.begin(), result.end()};
}

/// Systems, of which the fourth is singular and the sixth not finite, and a direct call's results.
struct Systems {
  Systems(Index count, Index n)
      : a(random_on_host(count, n, n)), b(random_vectors_on_host(count, n)) {
    for (Index j = 0; j < n; ++j) a(3, 0, j) = 0;
    b(5, 0) = INFINITY;
    const auto solutions = to_device(b);
    const Kokkos::View<int*, Kokkos::LayoutRight> verdicts("info", count);
    solve(Exec(), to_device(a), solutions, solutions, verdicts);
    x = to_host(solutions);
    info = to_host(verdicts);
  }

  OnHost<double***> a;
  OnHost<double**> b;
  OnHost<double**> x;
  OnHost<int*> info;
};

/// The outer product of a vector with itself, times a factor, as an operation of the user's own.
struct ScaledSquare {
  static constexpr Signature signature{"scaled_square", "(n) -> (n,n), int(2)"};
  double factor;
  bool operator==(const ScaledSquare&) const = default;

  template <class X, class Square, class Sizes>
  void operator()(const Exec& exec, const X& x, const Square& square, const Sizes& sizes) const {
    outer(exec, x, x, square, {.alpha = factor});
    Kokkos::deep_copy(exec, sizes, static_cast<int>(x.extent(1)));
  }
};

}  // namespace

TEST_CASE("results have a batch dimension if the request has", "[batcher]") {
  Batcher batcher{Exec()};
  const std::array a{0.0, 4.0, 5.0, 0.0};
  const std::array b{8.0, 15.0, 4.0, 5.0};
  const auto one_a = strided<Kokkos::HostSpace>(a.data(), {2, 2}, {2, 1});
  const auto two_b = strided<Kokkos::HostSpace>(b.data(), {2, 2}, {2, 1});

  const auto [x, info] =
      batcher.submit(op::Solve{}, one_a, strided<Kokkos::HostSpace>(b.data(), {2}, {1})).get();
  CHECK((x(0) == 3 && x(1) == 2 && info() == 0));

  const auto [rows, infos] = batcher.submit(op::Solve{}, broadcast(one_a), two_b).get();
  CHECK(entries_of(rows) == std::vector{3.0, 2.0, 1.0, 1.0});
  CHECK((infos.extent(0) == 2 && infos(1) == 0));

  const auto [columns, one_info] = batcher.submit(op::Solve{}, one_a, transpose(two_b)).get();
  CHECK((columns(0, 0) == 3 && columns(1, 0) == 2 && columns(0, 1) == 1 && one_info() == 0));
}

TEST_CASE("inputs may have any strides, and are copied before submit returns", "[batcher]") {
  Batcher batcher{Exec()};
  const Kokkos::View<double***, Kokkos::LayoutLeft, Kokkos::HostSpace> left("left", 9, 3, 4);
  const auto right = random_on_host(9, 3, 4);
  Kokkos::deep_copy(left, right);
  auto from_left = batcher.submit(op::Gram{}, left);
  Kokkos::deep_copy(left, nan);
  CHECK(has_bits_of(std::get<0>(from_left.get()),
                    std::get<0>(batcher.submit(op::Gram{}, right).get())));
}

#if SHOAL_ENABLE_C64
TEST_CASE("an adjoint is conjugated, whether it travels or is resident", "[batcher]") {
  using C = std::complex<float>;
  Batcher batcher{Exec()};
  const std::array entries{C(1, 1), C(2), C(0), C(0, 3)};
  const auto a = strided<Kokkos::HostSpace>(entries.data(), {2, 2}, {2, 1});
  const std::vector expected{C(2), C(2, -2), C(2, 2), C(13)};
  CHECK(entries_of(std::get<0>(batcher.submit(op::Gemm{}, adjoint(a), a).get())) == expected);
  CHECK(entries_of(std::get<0>(batcher.submit(op::Gemm{}, batcher.keep(adjoint(a)), a).get())) ==
        expected);
  static_assert(std::is_same_v<decltype(batcher.submit(op::Svdvals{}, a)),
                               Future<HostArray<float, 1>, HostArray<int, 0>>>);
}
#endif

#if SHOAL_ENABLE_F16
TEST_CASE("16-bit attention keeps its log-sum-exp in float", "[batcher]") {
  Batcher batcher{Exec()};
  const OnHost<float16**> ones("ones", 2, 4);
  Kokkos::deep_copy(ones, float16(1.0F));
  const auto [o, lse] = batcher.submit(op::Attention{}, ones, ones, ones).get();
  CHECK(static_cast<float>(o(1, 3)) == 1);
  CHECK(std::abs(lse(1) - (2 + std::log(2.0F))) < 1e-5);
}
#endif

TEST_CASE("requests share a factor that stays on the device", "[batcher]") {
  const Index n = 6;
  const auto b = random_vectors_on_host(20, n);
  const auto factor = to_device(random_on_host(1, n, n));
  const auto x = to_device(b);
  cholesky(Exec(), factor, factor, Kokkos::View<int*>("info", 1));
  cholesky_solve(Exec(), factor, x, x);

  Batcher batcher{Exec()};
  const auto resident = batcher.keep(factor);
  Kokkos::deep_copy(factor, nan);
  const auto expected = to_host(x);
  CHECK(has_bits_of(std::get<0>(batcher.submit(op::CholeskySolve{}, resident, b).get()), expected));
  const auto [lone] = batcher.submit(op::CholeskySolve{}, resident, member(b, 7)).get();
  CHECK((lone.extent(0) == n && has_bits_of(lone, expected, 7 * n)));

  CHECK_THROWS_WITH(batcher.submit(op::CholeskySolve{}, batcher.keep(random_on_host(20, n, n)), b),
                    says("input 1 of cholesky_solve is resident, so it cannot be a batch"));
}

TEST_CASE("an operation of the user's own is served, and its results can be passed on",
          "[batcher]") {
  Batcher batcher{Exec()};
  const std::array entries{1.0, 2.0};
  const auto x = strided<Kokkos::HostSpace>(entries.data(), {2}, {1});
  auto tripled = batcher.submit(ScaledSquare{3}, x);
  const auto [square, sizes] = batcher.submit(ScaledSquare{1}, x).get();
  CHECK(entries_of(square) == std::vector{1.0, 2.0, 2.0, 4.0});
  CHECK(entries_of(sizes) == std::vector{2, 2});
  CHECK(std::get<0>(tripled.get())(1, 1) == 12);
  CHECK(std::get<0>(batcher.submit(op::Trace{}, square.view()).get())() == 5);
}

TEST_CASE("a bad request says what is wrong with it", "[batcher]") {
  Batcher batcher{Exec()};
  const auto a = random_on_host(3, 4, 4);
  CHECK_THROWS_WITH(batcher.submit(op::Solve{}, a, random_vectors_on_host(3, 5)),
                    "shoal::Batcher: input 2 of solve has the wrong shape. It takes (n,n), (n,k?) "
                    "-> (n,k?), int(), and was given (3, 4, 4), (3, 5).");
  CHECK_THROWS_WITH(batcher.submit(op::Inv{}, random_on_host(3, 4, 5)), says("wrong shape"));
  CHECK_THROWS_WITH(batcher.submit(op::Gemm{}, a, random_on_host(2, 4, 4)),
                    says("another batch count"));
  const auto nowhere = strided<Kokkos::HostSpace>(static_cast<double*>(nullptr), {2, 2}, {2, 1});
  CHECK_THROWS_WITH(batcher.submit(op::Inv{}, nowhere), says("null pointer"));
  CHECK_THROWS_WITH(batcher.keep(nowhere), says("pointer is null"));
  const Index huge = Index{1} << 40;
  CHECK_THROWS_WITH(batcher.submit(op::Inv{}, strided<Kokkos::HostSpace>(
                                                  a.data(), {huge, huge, huge}, {0, 0, 0})),
                    says("larger than max_queued_bytes"));

  auto with_beta = batcher.submit(op::Gemm{{.beta = 1}}, a, a);
  CHECK_THROWS_WITH(with_beta.get(), says("beta must be 0"));
  CHECK_THROWS_WITH(with_beta.get(), says("its results were taken"));
  CHECK_THROWS_AS(batcher.submit(op::Lstsq{{.rtol = -1}}, a, a).get(), InvalidArgument);
  CHECK(batcher.submit(op::Inv{}, a).wait_for(Seconds::max()));
}

TEST_CASE("a signature that breaks the rules is refused", "[batcher]") {
  const char* text =
      GENERATE("", "(n)", "(n) -> ", "(n) -> (m)", "(a,b,c) -> ()", "(n -> ()", "(n) -> () ()",
               "(min) -> ()", "(n?,k) -> ()", "(n) -> long()", "(,) -> ()");
  CAPTURE(text);
  CHECK_THROWS_AS(Signature("bad", text), InvalidArgument);
}

TEST_CASE("a million requests from eight threads lose nothing", "[batcher][large]") {
  constexpr int threads = 8;
  constexpr Index each = 125'000;
  constexpr Index distinct = 101;
  const std::array systems{Systems(distinct, 3), Systems(distinct, 8)};
  Batcher batcher(Exec(), {.max_queued_bytes = 1 << 20});
  std::atomic<Index> right = 0, refused = 0, failed = 0, cancelled = 0;

  const auto client = [&](int thread) {
    using Reply = Future<HostArray<double, 1>, HostArray<int, 0>>;
    std::deque<std::tuple<Reply, const Systems*, Index>> sent;
    const auto check_oldest = [&] {
      auto& [reply, from, index] = sent.front();
      const auto [x, info] = reply.get();
      const bool is_right =
          info() == 0 ? has_bits_of(x, from->x, index * x.size()) : std::isnan(x(0));
      right += is_right && info() == from->info(index);
      sent.pop_front();
    };
    std::minstd_rand random(thread + 1);
    for (Index i = 0; i < each; ++i) {
      const Systems& from = systems[random() % 2];
      const Index index = static_cast<Index>(random() % distinct);
      const auto a = member(from.a, index);
      const auto of_wrong_order = member((&from == systems.data() ? systems[1] : systems[0]).a, 0);
      const auto fate = random() % 1000;
      try {
        if (fate == 0) batcher.submit(op::Gemm{{.beta = 1}}, a, a).get();
        Reply reply =
            batcher.submit(op::Solve{}, fate == 1 ? of_wrong_order : a, member(from.b, index));
        if (fate < 50 && reply.cancel()) {
          ++cancelled;
        } else {
          sent.emplace_back(std::move(reply), &from, index);
        }
      } catch (const InvalidArgument&) {
        ++(fate == 0 ? failed : refused);
      }
      if (sent.size() > 200) check_oldest();
    }
    while (!sent.empty()) check_oldest();
  };
  std::vector<std::thread> clients;
  clients.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) clients.emplace_back(client, thread);
  for (std::thread& thread : clients) thread.join();
  batcher.shutdown();

  CHECK(right + refused + failed + cancelled == threads * each);
  CHECK((refused > 0 && failed > 0 && cancelled > 0));
  const BatcherStatistics found = batcher.statistics();
  CHECK(found.completed == right);
  CHECK(found.failed == failed);
  CHECK(found.cancelled == cancelled);
  CHECK(found.queued_bytes == 0);
  CHECK(found.batch_size.largest() > 1);
}

}  // namespace shoal::test
