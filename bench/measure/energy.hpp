// Reads the hardware's energy counters. Nothing here changes a clock or a power limit.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace shoal::bench {

struct EnergyMeter {
  /// What it reads, or "unavailable" and the reason.
  std::string source;
  /// Joules since some time in the past. Empty if it is unavailable.
  std::function<double()> joules = {};
};

/// The sum over the CPU's packages, which includes what other programs use.
EnergyMeter open_rapl(const std::filesystem::path& folder = "/sys/class/powercap");

/// The whole board at this PCI address.
EnergyMeter open_nvml(const std::string& bus_address,
                      const std::string& library = "libnvidia-ml.so.1");

/// The mean power while `load` runs over and over, for at least so long. Nothing if the counter
/// stands still or cannot be read.
std::optional<double> measure_watts(const EnergyMeter& meter, const std::function<void()>& load,
                                    double seconds);

}  // namespace shoal::bench
