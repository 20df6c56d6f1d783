#include "scorecard/floor.hpp"

#include <algorithm>

#include "harness/workload.hpp"
#include "scorecard/figures.hpp"
#include "scorecard/grid.hpp"
#include "scorecard/timing.hpp"

namespace shoal::bench::scorecard {
namespace {

double copy_bandwidth(Device& device) {
  const std::size_t bytes = entries_per_batch(device.backend()) * sizeof(double);
  void* const to = device.buffer(0, bytes);
  void* const from = device.buffer(1, bytes);
  device.fill_bytes(from, 1, bytes);
  const TimedCall copy = [&] { device.copy(to, from, bytes); };
  return 2 * static_cast<double>(bytes) / median_seconds("copy", [&] { return device.time(copy); });
}

bool is_blas(const Contender& peer) {
  return peer.name == "cublas" || peer.name == "openblas" || peer.name == "mkl";
}

Cell large_gemm(Backend backend, Type type) {
  const int n = backend == Backend::cuda ? 4096 : 256;
  return {Op::gemm, type, n, entries_per_batch(backend) / n / n};
}

/// In flops per second.
double rate_of(Device& device, const Variant& variant, const Cell& cell) {
  constexpr double steady_seconds = 0.05;  // A run this long needs no repeating.
  Workload workload(device, cell);
  const TimedCall call = variant.prepare(workload.arrange(variant, cell.count));
  const auto run = [&] { return device.time(call); };
  return flops_of(cell) * static_cast<double>(cell.count) /
         median_seconds("large gemm", run, {.two_runs = steady_seconds});
}

}  // namespace

Rates measure_rates(Device& device, const Peers& peers, const std::vector<Cell>& cells) {
  Rates rates{copy_bandwidth(device)};
  for (const Cell& cell : cells) {
    if (flops_of(cell) == 0 || rates.flops_per_second.contains(cell.type)) continue;
    const Cell large = large_gemm(device.backend(), cell.type);
    for (const Contender& peer : peers.loaded) {
      if (!is_blas(peer) || peer.variants(large).empty()) continue;
      rates.flops_per_second[cell.type] = rate_of(device, peer.variants(large).front(), large);
      break;
    }
  }
  return rates;
}

std::string describe_arithmetic(const Rates& rates) {
  if (rates.flops_per_second.empty()) return "not measured, so the floor counts only bytes";
  std::string text = "TFLOP/s:";
  for (const auto& [type, rate] : rates.flops_per_second) {
    text.append(" ").append(to_string(type)).append(" ").append(figure(1e-12 * rate));
  }
  return text;
}

double floor_of(const CellResult& result, const Rates& rates) {
  const double moving = static_cast<double>(result.traffic) / rates.bytes_per_second;
  const auto rate = rates.flops_per_second.find(result.cell.type);
  if (rate == rates.flops_per_second.end()) return 1e9 * moving;
  return 1e9 * std::max(moving, flops_of(result.cell) / rate->second);
}

}  // namespace shoal::bench::scorecard
