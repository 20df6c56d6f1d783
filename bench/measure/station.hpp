#pragma once

#include <memory>
#include <string>

#include "harness/device.hpp"
#include "harness/only.hpp"
#include "measure/energy.hpp"
#include "results/run.hpp"

namespace shoal::bench {

/// A processor, with everyone who runs on it.
struct Station {
  std::string name;
  std::unique_ptr<Device> device;
  Field field;
  EnergyMeter meter;

  [[nodiscard]] bool needs_transfers() const { return name == gpu_name; }

  /// From the call until its results are there, as its caller sees it.
  [[nodiscard]] double time(const TimedCall& call) const;

  /// Without its roofs.
  [[nodiscard]] Processor describe() const;
};

/// Kokkos must be initialised. Backend::openmp stands for the host, whatever kernels it has.
Station open_station(Backend backend, const Prefixes& only);

}  // namespace shoal::bench
