#include <cstdlib>
#include <fstream>

#include "made_up.hpp"
#include "measure/energy.hpp"
#include "stopwatch.hpp"
#include "support/catch.hpp"

namespace shoal::bench {
namespace {

struct Powercap {
  Powercap() { std::filesystem::create_directory(folder); }
  ~Powercap() { std::filesystem::remove_all(folder); }

  void set(const char* zone, const char* name, int microjoules) const {
    std::filesystem::create_directory(folder / zone);
    std::ofstream(folder / zone / "name") << name << '\n';
    std::ofstream(folder / zone / "energy_uj") << microjoules << '\n';
    std::ofstream(folder / zone / "max_energy_range_uj") << 9'000'000 << '\n';
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                 ("shoal-powercap-" + std::to_string(std::random_device()()));
};

}  // namespace

TEST_CASE_METHOD(Powercap, "RAPL sums the packages once each, across a wrap") {
  const auto set_all = [&](int first, int second) {
    set("intel-rapl:0", "package-0", first);
    set("intel-rapl:0:0", "core", first);
    set("intel-rapl-mmio:0", "package-0", first);
    set("intel-rapl:1", "package-1", second);
    set("intel-rapl:2", "psys", second);
  };
  set_all(1'000'000, 8'000'000);
  const EnergyMeter meter = open_rapl(folder);
  CHECK(meter.source == "RAPL, 2 packages");
  const double before = meter.joules();
  set_all(4'000'000, 1'000'000);
  CHECK(is_near(meter.joules() - before, 5));
}

TEST_CASE_METHOD(Powercap, "RAPL says why it is unavailable") {
  CHECK(open_rapl(folder / "absent").source == "unavailable: this system offers no RAPL counters");
  set("intel-rapl:0", "package-0", 1);
  const EnergyMeter opened = open_rapl(folder);
  std::filesystem::remove(folder / "intel-rapl:0/energy_uj");
  CHECK_THAT(open_rapl(folder).source, test::says("unavailable: cannot read"));
  CHECK_FALSE(measure_watts(
      opened, [] {}, 0));
}

TEST_CASE("NVML is read where the board has a counter") {
  const char* const library = std::getenv("FAKE_NVML");
  REQUIRE(library != nullptr);
  const EnergyMeter meter = open_nvml("0000:01:00.0", library);
  const double before = meter.joules();
  CHECK(is_near(meter.joules() - before, 0.25));
  CHECK(open_nvml("0000:02:00.0", library).source == "unavailable: NVML answered with error 3");
  CHECK_THAT(open_nvml("", "libabsent.so").source, test::says("unavailable: libabsent.so"));
}

TEST_CASE("Power is the counter's gain over the time between two of its moves") {
  const Stopwatch clock;
  int readings = 0;
  double first = 0;
  double last = 0;
  // It moves at the third reading and the sixth.
  const EnergyMeter meter{"", [&] {
                            ++readings;
                            if (readings == 2) first = clock.seconds();
                            if (readings == 6) last = clock.seconds();
                            return readings < 3 ? 0.0 : readings < 6 ? 7.0 : 10.0;
                          }};
  const auto nothing = [] {};
  const std::optional<double> watts = measure_watts(meter, nothing, 0.02);
  REQUIRE(watts);
  CHECK(readings == 6);
  CHECK(*watts >= 3 / (last - first));
  CHECK(*watts <= 3 / 0.02);
  CHECK_FALSE(measure_watts({"stuck", [] { return 1.0; }}, nothing, 0));
  CHECK_FALSE(measure_watts({"unavailable"}, nothing, 0));
}

}  // namespace shoal::bench
