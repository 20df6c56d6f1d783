// What overlapping the stages of a stream buys, and replaying a graph.

#include <algorithm>
#include <vector>

#include <shoal/runtime.hpp>

#include "fusion/suite.hpp"
#include "statistics.hpp"

namespace shoal::fusion {
namespace {

template <class Data>
using OnHost = Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace>;

template <class Op, class... Results>
void time_stream(benchmark::State& state, const OnHost<Real***>& a, const Results&... results) {
  fill_random(Kokkos::DefaultHostExecutionSpace(), a, {.kind = RandomKind::positive_definite});
  const auto run = [&](Streamer<Exec>& streamer) {
    return streamer.run(Op(), inputs(a), outputs(results...));
  };
  Streamer in_turn(Exec(), {.overlap = false});
  Streamer overlapped{Exec()};
  run(in_turn);
  run(overlapped);

  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const StreamReport alone = run(in_turn);
    const StreamReport report = run(overlapped);
    state.SetIterationTime(report.elapsed.count());
    ratios.push_back(report.elapsed / std::max({alone.pack, alone.upload, alone.compute,
                                                alone.download, alone.unpack}));
    state.counters = {
        {"chunks", static_cast<double>(report.chunks)}, {"pack_ms", 1e3 * alone.pack.count()},
        {"upload_ms", 1e3 * alone.upload.count()},      {"compute_ms", 1e3 * alone.compute.count()},
        {"download_ms", 1e3 * alone.download.count()},  {"unpack_ms", 1e3 * alone.unpack.count()}};
  }
  state.counters["over_slowest"] = bench::statistics_of(ratios).median;
}

void stream_inverses(benchmark::State& state) {
  constexpr Index n = 16;
  constexpr Index count = 2 * large / (n * n);
  time_stream<op::Inv>(state, OnHost<Real***>("A", count, n, n), OnHost<Real***>("X", count, n, n),
                       OnHost<int*>("info", count));
}

void stream_singular_values(benchmark::State& state) {
  constexpr Index n = 64;
  constexpr Index count = large / (n * n);
  time_stream<op::Svdvals>(state, OnHost<Real***>("A", count, n, n), OnHost<Real**>("s", count, n),
                           OnHost<int*>("info", count));
}

void time_ten_calls(benchmark::State& state, bool replayed) {
  constexpr Index count = 32;
  constexpr Index n = 8;
  const Exec exec;
  const auto a = random_batch<Real>(count, n, n, 0);
  const auto x = random_batch<Real>(count, n, n, 1);
  const RowMajor<Real***> y("y", count, n, n);
  const RowMajor<int*> info("info", count);
  const auto calls = [&] {
    for (int pair = 0; pair < 5; ++pair) {
      gemm(exec, a, x, y);
      solve(exec, a, y, x, info);
    }
  };
  const Index bytes = 10 * 3 * count * n * n * Index{sizeof(Real)};
  if (!replayed) return time_calls(state, bytes, calls);
  const Graph graph(exec, calls);
  time_calls(state, bytes, [&] { graph.replay(); });
}

}  // namespace

void add_runtime_benchmarks() {
  add_benchmark("stream/inv/16", 5, stream_inverses);
  add_benchmark("stream/svdvals/64", 5, stream_singular_values);
  add_benchmark("ten_calls/made", 200,
                [](benchmark::State& state) { time_ten_calls(state, false); });
  add_benchmark("ten_calls/replayed", 200,
                [](benchmark::State& state) { time_ten_calls(state, true); });
}

}  // namespace shoal::fusion
