// What the benchmarks of shoal_fusion share.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include <shoal/map.hpp>
#include <shoal/shoal.hpp>

#include "stopwatch.hpp"

namespace shoal::fusion {

using Exec = Kokkos::DefaultExecutionSpace;
/// The narrowest that this build can multiply.
using Real = std::conditional_t<SHOAL_ENABLE_F32 == 1, float, double>;

template <class Data>
using RowMajor = Kokkos::View<Data, Kokkos::LayoutRight>;

/// The entries of a large operand, which outgrows the caches.
inline constexpr Index large = Index{1} << (detail::runs_on_host<Exec> ? 25 : 27);

struct AsItIs {
  KOKKOS_FUNCTION Real operator()(Real entry) const { return entry; }
};

/// Uniform in [−1, 1).
template <class T>
RowMajor<T***> random_batch(Index count, Index rows, Index cols, std::uint64_t seed) {
  const RowMajor<Real***> drawn("drawn", count, rows, cols);
  RowMajor<T***> batch("batch", count, rows, cols);
  fill_random(Exec(), drawn, {.seed = seed});
  map(Exec(), AsItIs(), drawn, batch);
  return batch;
}

/// Times calls made back to back. `bytes` is the least that one call must read and write, or 0.
template <class Call>
void time_calls(benchmark::State& state, Index bytes, const Call& call, int burst = 16) {
  const Exec exec;
  call();
  while (state.KeepRunning()) {
    exec.fence();
    const bench::Stopwatch clock;
    for (int repeat = 0; repeat < burst; ++repeat) call();
    exec.fence();
    state.SetIterationTime(clock.seconds() / burst);
  }
  if (bytes == 0) return;
  state.counters["GB/s"] = {1e-9 * static_cast<double>(bytes),
                            benchmark::Counter::kIsIterationInvariantRate};
}

template <class Body>
void add_benchmark(const std::string& name, int trials, const Body& body) {
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseManualTime()
      ->Iterations(trials)
      ->Unit(benchmark::kMicrosecond);
}

inline std::string name_of(std::string call, const std::string& type, Index size) {
  return call.append("/").append(type).append("/").append(std::to_string(size));
}

void add_attention_benchmarks();
void add_einsum_benchmarks();
void add_map_benchmarks();
void add_product_benchmarks();
void add_runtime_benchmarks();
void add_softmax_benchmarks();

}  // namespace shoal::fusion
