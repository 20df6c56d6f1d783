// The checks, rivals and tables of `shoal workloads`. Nothing here depends on how long anything
// takes.
#include "scorecard/workloads/workloads.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "backend.hpp"
#include "harness/shoal_calls.hpp"
#include "harness/workload.hpp"
#include "peers/peers.hpp"
#include "scorecard/workloads/report.hpp"
#include "support/catch.hpp"

namespace shoal::bench::scorecard {
namespace {

using test::says;

/// The real sections, on a few matrices of a type that every build of the tests has.
std::vector<Section> tiny_sections(Backend meant_for = Backend::cuda) {
  std::vector<Section> sections = workload_sections(meant_for);
  for (Section& section : sections) {
    section.rules.warm_ups = 0;
    section.rules.trials = section.rules.burst = 1;
    const Cell last = section.cells.back();
    section.cells.resize(std::min<std::size_t>(section.cells.size(), 3), last);
    if (section.name == "lstsq") section.cells.push_back(last);  // It has many right-hand sides.
    for (Cell& cell : section.cells) {
      cell.type = Type::f64;
      cell.count = 3;
    }
  }
  return sections;
}

Contender idle(const std::string& name) {
  const auto prepare = [](const Operands& /*operands*/) -> TimedCall { return [] {}; };
  return {name, "", [=](const Cell& /*cell*/) { return Variants{{"", Layout::row, prepare}}; }};
}

TEST_CASE("Every workload passes its check and meets its rivals") {
  const std::unique_ptr<Device> device = make_device(tested_backend);
  const Backend meant_for = GENERATE(Backend::cuda, Backend::openmp);
  Peers peers = meant_for == tested_backend
                    ? load_peers(*device, {"cublas", "cusolver", "openblas"})
                    : Peers();
  peers.loaded.push_back(portable_contender(tested_backend));
  peers.loaded.back().variants = [](const Cell& cell) {
    return Variants{portable_contender(tested_backend).variants(cell).front()};
  };
  for (const Section& section : tiny_sections(meant_for)) {
    const Rules& rules = section.rules;
    for (const Cell& cell : section.cells) {
      CAPTURE(section.name, cell.rows, cell.n, cell.columns);
      const RaceResult result =
          run_race(*device, shoal_contender(tested_backend), peers, cell, rules);
      CAPTURE(result.failures);
      CHECK(result.failures.empty());
      CHECK(result.shoal.has_value());
      CHECK(std::ssize(result.rivals) == int{rules.fastest_peer} + int{rules.empty_kernel} +
                                             int{rules.copy_of_vectors} +
                                             int{rules.sibling.has_value()});
    }
  }
}

TEST_CASE("A workload with wrong results is reported and not timed") {
  const std::unique_ptr<Device> device = make_device(tested_backend);
  const Section section = tiny_sections().front();
  std::ostringstream report;

  SECTION("and fails the run if they are Shoal's") {
    CHECK_FALSE(run_sections(*device, idle("idle"), {}, {section}, nullptr, report));
  }
  SECTION("but not if they are a peer's") {
    const Peers peers{{idle("idle")}, {}};
    CHECK(
        run_sections(*device, shoal_contender(tested_backend), peers, {section}, nullptr, report));
  }
  CHECK_THAT(report.str(), says("FAILED gemv f64, 3 of (32x64)(64x1): idle: of 3 sampled"));
  CHECK_THAT(report.str(), !says("  idle"));
}

TEST_CASE("A sibling is named, and is held to the same check") {
  const std::unique_ptr<Device> device = make_device(tested_backend);
  Section section = workload_sections(Backend::cuda, {"qr"}).front();
  section.cells = {{Op::qr_thin, Type::f64, 4, 3}};
  std::ostringstream report;

  const bool is_right = GENERATE(true, false);
  const Contender shoal{
      "shoal", "", [=](const Cell& cell) {
        const bool works = is_right || cell.op == Op::qr_thin;
        return (works ? shoal_contender(tested_backend) : idle("")).variants(cell);
      }};
  CHECK(run_sections(*device, shoal, {}, {section}, nullptr, report) == is_right);
  CHECK_THAT(report.str(),
             says(is_right ? "  shoal-qr_compact "
                           : "FAILED qr_thin f64, 3 of (4x4): shoal-qr_compact: of 3"));
}

TEST_CASE("Workloads in different banks leave each other alone") {
  const std::unique_ptr<Device> device = make_device(tested_backend);
  const Cell cell{Op::svd, Type::f64, 4, 3};
  const Variant variant = shoal_contender(tested_backend).variants(cell).front();
  Workload first(*device, cell);
  device->time([&, call = variant.prepare(first.arrange(variant, cell.count))] {
    first.refresh();
    call();
  });
  Workload(*device, cell, /*bank=*/1).arrange(variant, cell.count);
  CHECK_NOTHROW(first.check({}));
}

TEST_CASE("Sections can be chosen by name") {
  const std::vector<Section> chosen = workload_sections(Backend::cuda, {"lstsq", "svd"});
  REQUIRE(chosen.size() == 2);
  CHECK((chosen[0].name == "svd" && chosen[1].name == "lstsq"));
  CHECK_THROWS_WITH(workload_sections(Backend::openmp, {"svd"}),
                    says("no section \"svd\"") && says("shared growth"));
}

TEST_CASE("A sweep prints its worst cell, and writes them all") {
  const auto timed = [](int n, double ours) {
    return RaceResult{{Op::gemv, Type::f32, n, 8},
                      Finisher{"shoal", {ours, 5, 6, 0}},
                      {{"peer", {2, 3, 4, 0.5}}}};
  };
  const std::vector<RaceResult> results{timed(16, 1), timed(32, 3), timed(64, 1.5)};
  const Section sweep{"sweep", "", {0, 1, 1}, {}, /*worst_of_each_batch=*/true};

  std::ostringstream report;
  print_section(report, sweep, results);
  CHECK_THAT(report.str(), says("(32x32)") && !says("(16x16)") && says("slower in 1 of 3"));
  CHECK_THAT(report.str(), says("0.67      1.50      1.00"));

  const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     ("shoal-workloads-" + std::to_string(std::random_device()()));
  CsvFile csv(path, workloads_csv_header);
  for (const RaceResult& result : results) append_rows(csv, sweep, result);
  csv.finish(/*passed=*/true, report);
  std::ostringstream written;
  written << std::ifstream(path).rdbuf();
  std::filesystem::remove(path);
  CHECK_THAT(written.str(), says("deviation_us\nsweep,gemv,f32,8,16,16,1,shoal,1,5,6,0\n") &&
                                says("sweep,gemv,f32,8,64,64,1,peer,2,3,4,0.5\n"));
}

}  // namespace
}  // namespace shoal::bench::scorecard
