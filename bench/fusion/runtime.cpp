// What overlapping the stages of a stream buys, and replaying a graph.

#include <algorithm>
#include <string>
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

struct SmallOperands {
  static constexpr Index count = 32;
  static constexpr Index n = 8;
  Exec exec;
  RowMajor<Real***> a = random_batch<Real>(count, n, n, 0);
  RowMajor<Real***> x = random_batch<Real>(count, n, n, 1);
  RowMajor<Real***> y{"y", count, n, n};
  RowMajor<Real**> u{"u", count, n};
  RowMajor<Real**> v{"v", count, n};
  RowMajor<int*> info{"info", count};

  SmallOperands() { fill_random_vectors(exec, u); }
};

/// Times five rounds of `two_calls`, made or replayed.
template <class TwoCalls>
void add_ten_calls(const std::string& name, const TwoCalls& two_calls) {
  for (const bool replayed : {false, true}) {
    add_benchmark("ten_calls/" + name + (replayed ? "/replayed" : "/made"), 200,
                  [=](benchmark::State& state) {
                    const SmallOperands operands;
                    const auto calls = [&] {
                      for (int round = 0; round < 5; ++round) two_calls(operands);
                    };
                    if (!replayed) return time_calls(state, 0, calls);
                    const Graph graph(Exec(), calls);
                    time_calls(state, 0, [&] { graph.replay(); });
                  });
  }
}

}  // namespace

void add_runtime_benchmarks() {
  add_benchmark("stream/inv/16", 5, stream_inverses);
  add_benchmark("stream/svdvals/64", 5, stream_singular_values);
  add_ten_calls("gemm_gemv", [](const SmallOperands& on) {
    gemm(on.exec, on.a, on.x, on.y);
    gemv(on.exec, on.y, on.u, on.v);
  });
  add_ten_calls("gemv_solve", [](const SmallOperands& on) {
    gemv(on.exec, on.a, on.u, on.v);
    solve(on.exec, on.a, on.v, on.u, on.info);
  });
  add_ten_calls("gemm_solve", [](const SmallOperands& on) {
    gemm(on.exec, on.a, on.x, on.y);
    solve(on.exec, on.a, on.y, on.x, on.info);
  });
}

}  // namespace shoal::fusion
