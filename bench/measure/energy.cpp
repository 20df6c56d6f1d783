#include "measure/energy.hpp"

#include <fstream>
#include <memory>
#include <stdexcept>
#include <vector>

#include "peers/shared_library.hpp"
#include "stopwatch.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

namespace fs = std::filesystem;

template <class Value>
Value read_value(const fs::path& path) {
  Value value{};
  if (std::ifstream(path) >> value) return value;
  throw std::runtime_error("cannot read " + path.string());
}

/// One package's counter, which starts again from zero when it has run through its range.
class RaplCounter {
 public:
  explicit RaplCounter(const fs::path& zone)
      : path_(zone / "energy_uj"),
        range_(read_value<double>(zone / "max_energy_range_uj")),
        last_(read_value<double>(path_)) {}

  double joules() {
    const auto now = read_value<double>(path_);
    total_ += now - last_ + (now < last_ ? range_ : 0);
    last_ = now;
    return 1e-6 * total_;
  }

 private:
  fs::path path_;
  double range_;
  double last_;
  double total_ = 0;
};

std::vector<RaplCounter> find_packages(const fs::path& folder) {
  std::vector<RaplCounter> packages;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const fs::path& zone = entry.path();
    // AMD's zones have Intel's name too. The others are parts or duplicates of a package.
    if (zone.filename().string().starts_with("intel-rapl:") &&
        read_value<std::string>(zone / "name").starts_with("package")) {
      packages.emplace_back(zone);
    }
  }
  if (packages.empty()) throw std::runtime_error("this system offers no RAPL counters");
  return packages;
}

EnergyMeter unavailable(const std::exception& cause) {
  return {concat("unavailable: ", cause.what())};
}

struct Tick {
  double joules;
  double seconds;
};

/// NVML's counter moves only every tenth of a second, so a window must start and end on a move.
std::optional<Tick> run_until_tick(const EnergyMeter& meter, const std::function<void()>& load,
                                   const Stopwatch& clock) {
  constexpr double seconds_between_readings = 0.005;
  constexpr double longest_wait = 0.5;
  const double before = meter.joules();
  const Stopwatch wait;
  do {
    repeat_for(seconds_between_readings, load);
    const double seconds = clock.seconds();
    if (const double joules = meter.joules(); joules != before) return Tick{joules, seconds};
  } while (wait.seconds() < longest_wait);
  return std::nullopt;
}

}  // namespace

EnergyMeter open_rapl(const fs::path& folder) try {
  const auto packages = std::make_shared<std::vector<RaplCounter>>(find_packages(folder));
  return {concat("RAPL, ", format_count(std::ssize(*packages), "package", "packages")), [packages] {
            double joules = 0;
            for (RaplCounter& package : *packages) joules += package.joules();
            return joules;
          }};
} catch (const std::runtime_error& cause) {
  return unavailable(cause);
}

EnergyMeter open_nvml(const std::string& bus_address, const std::string& library) try {
  const auto check = [](int status) {
    if (status != 0) throw std::runtime_error(concat("NVML answered with error ", status));
  };
  const SharedLibrary nvml(library, library, SharedLibrary::Binding::usual);
  check(nvml.function<int()>("nvmlInit_v2")());
  void* board = nullptr;
  check(nvml.function<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2")(
      bus_address.c_str(), &board));
  auto* const read =
      nvml.function<int(void*, unsigned long long*)>("nvmlDeviceGetTotalEnergyConsumption");
  const auto joules = [=] {
    unsigned long long millijoules = 0;
    check(read(board, &millijoules));
    return 1e-3 * static_cast<double>(millijoules);
  };
  joules();  // Not every board has the counter.
  return {"NVML, the whole board", joules};
} catch (const std::runtime_error& cause) {
  return unavailable(cause);
}

std::optional<double> measure_watts(const EnergyMeter& meter, const std::function<void()>& load,
                                    double seconds) try {
  if (!meter.joules) return std::nullopt;
  const Stopwatch clock;
  const std::optional<Tick> first = run_until_tick(meter, load, clock);
  if (!first) return std::nullopt;
  repeat_for(seconds, load);
  const std::optional<Tick> last = run_until_tick(meter, load, clock);
  if (!last || last->joules <= first->joules) return std::nullopt;
  return (last->joules - first->joules) / (last->seconds - first->seconds);
} catch (const std::runtime_error& /*cause*/) {
  return std::nullopt;
}

}  // namespace shoal::bench
