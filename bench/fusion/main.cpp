// Times einsum, map and softmax. It takes Google Benchmark's options.

#include "fusion/suite.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  shoal::fusion::add_einsum_benchmarks();
  shoal::fusion::add_map_benchmarks();
  shoal::fusion::add_softmax_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
