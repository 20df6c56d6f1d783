#include "measure/station.hpp"

#include "harness/shoal_calls.hpp"
#include "peers/peers.hpp"
#include "stopwatch.hpp"

namespace shoal::bench {

double Station::time(const TimedCall& call) const {
  device->fence();
  const Stopwatch clock;
  call();
  device->fence();
  return clock.seconds();
}

Processor Station::describe() const {
  Processor processor{.name = name,
                      .hardware = device->description(),
                      .energy_source = meter.source,
                      .missing_peers = field.peers.missing};
  for (const Contender& peer : field.peers.loaded) processor.peers[peer.name] = peer.description;
  return processor;
}

Station open_station(Backend backend, const Prefixes& only) {
  const bool is_gpu = backend == Backend::cuda;
  Station station{std::string(is_gpu ? gpu_name : cpu_name), make_device(backend), {}, {}};
  const Contender shoal = shoal_contender(backend);
  station.field =
      narrowed({shoal, portable_contender(backend), load_peers(*station.device, only)}, only);
  station.field.shoal = shoal;  // It is what the others are held against.
  station.meter = is_gpu ? open_nvml(station.device->bus_address()) : open_rapl();
  return station;
}

}  // namespace shoal::bench
