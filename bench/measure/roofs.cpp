#include "measure/roofs.hpp"

#include "harness/workload.hpp"

namespace shoal::bench {
namespace {

constexpr int trials = 3;

double least_seconds(const Station& station, const TimedCall& call) {
  double least = INFINITY;
  for (int trial = 0; trial < trials; ++trial) least = std::min(least, station.time(call));
  return least;
}

/// Read plus written: from within a core's cache to beyond any.
std::vector<std::size_t> copy_sizes(const Station& station) {
  const std::size_t largest = std::size_t{station.needs_transfers() ? 1024U : 256U} << 20;
  std::vector<std::size_t> sizes;
  for (std::size_t bytes = std::size_t{256} << 10; bytes <= largest; bytes *= 4) {
    sizes.push_back(bytes);
  }
  return sizes;
}

double copy_rate(const Station& station, std::size_t bytes) {
  Device& device = *station.device;
  void* const to = device.buffer(0, bytes / 2);
  void* const from = device.buffer(1, bytes / 2);
  device.fill_bytes(from, 1, bytes / 2);
  // Short copies go several in a row, to spread the cost of the wait for them.
  const std::size_t repeats = std::max<std::size_t>(1, (std::size_t{16} << 20) / bytes);
  const TimedCall copies = [&] {
    for (std::size_t copy = 0; copy < repeats; ++copy) device.copy(to, from, bytes / 2);
  };
  return static_cast<double>(repeats * bytes) / least_seconds(station, copies);
}

double rate_in_registers(const Station& station, Type type) {
  double flops = 0;
  const double seconds =
      least_seconds(station, [&] { flops = station.device->multiply_in_registers(type); });
  return flops / seconds;
}

/// cuBLAS reaches the tensor cores, which beat the plain units in double precision.
double rate_of_cublas(const Station& station, Type type) {
  const auto peer = std::ranges::find(station.field.peers.loaded, "cublas", &Contender::name);
  if (peer == station.field.peers.loaded.end()) return 0;
  const Cell large{Op::gemm, type, 4096, 1};
  const Variants variants = peer->variants(large);
  if (variants.empty()) return 0;
  Workload workload(*station.device, large);
  const TimedCall call = variants.front().prepare(workload.arrange(variants.front(), large.count));
  return flops_of(large) / least_seconds(station, call);
}

}  // namespace

void raise_roofs(const Station& station, Type type, Processor& processor) {
  const std::vector<std::size_t> sizes = copy_sizes(station);
  processor.bandwidths.resize(sizes.size());
  for (std::size_t step = 0; step < sizes.size(); ++step) {
    Bandwidth& best = processor.bandwidths[step];
    best = {static_cast<double>(sizes[step]),
            std::max(best.bytes_per_second, copy_rate(station, sizes[step]))};
  }
  double& peak = processor.flops_per_second[std::string(to_string(type))];
  peak = std::max({peak, rate_in_registers(station, type), rate_of_cublas(station, type)});
}

}  // namespace shoal::bench
