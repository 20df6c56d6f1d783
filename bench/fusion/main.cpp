// Times einsum, map, softmax, fused and 16-bit products, attention, streaming and graphs. It takes
// Google Benchmark's options.

#include "fusion/suite.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  shoal::fusion::add_einsum_benchmarks();
  shoal::fusion::add_map_benchmarks();
  shoal::fusion::add_softmax_benchmarks();
  shoal::fusion::add_product_benchmarks();
  shoal::fusion::add_attention_benchmarks();
  shoal::fusion::add_runtime_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
