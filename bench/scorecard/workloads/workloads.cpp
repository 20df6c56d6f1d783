#include "scorecard/workloads/workloads.hpp"

#include <iostream>
#include <memory>
#include <stdexcept>

#include "harness/shoal_calls.hpp"
#include "peers/peers.hpp"
#include "scorecard/heading.hpp"
#include "scorecard/scorecard.hpp"
#include "scorecard/workloads/report.hpp"

namespace shoal::bench::scorecard {
namespace {

void require_suitable_build() {
  if (!is_enabled(Type::f32) || !is_enabled(Type::f64)) {
    throw std::invalid_argument("the workloads need a build with f32 and f64 in SHOAL_SCALARS");
  }
}

Peers load_vendor_libraries(const Device& device) {
  if (device.backend() == Backend::openmp) return load_peers(device, {"openblas", "mkl"});
  Peers peers = load_peers(device, {"cublas", "cusolver"});
  if (peers.missing.empty()) return peers;
  throw std::runtime_error("the workloads need cuBLAS and cuSOLVER (" + peers.missing.front() +
                           ')');
}

}  // namespace

int run_workloads(const std::string& backend_name, const std::vector<std::string>& section_names,
                  const std::string& csv_path) {
  const Backend backend = choose_backend(backend_name);
  const std::vector<Section> sections = workload_sections(backend, section_names);
  require_suitable_build();
  const std::unique_ptr<Device> device = make_device(backend);
  const Peers peers = load_vendor_libraries(*device);
  const std::unique_ptr<CsvFile> csv =
      csv_path.empty() ? nullptr : std::make_unique<CsvFile>(csv_path, workloads_csv_header);
  const bool passed =
      run_sections(*device, shoal_contender(backend), peers, sections, csv.get(), std::cout);
  return passed ? 0 : 1;
}

bool run_sections(Device& device, const Contender& shoal, const Peers& peers,
                  const std::vector<Section>& sections, CsvFile* csv, std::ostream& out) {
  print_participants(out, device, peers);
  out << "\nTimes are microseconds per call. Beside each rival are its median over Shoal's\n"
         "(speed-up), Shoal's over its own (ratio), and Shoal's minus its own (excess).\n";

  bool passed = true;
  for (const Section& section : sections) {
    std::vector<RaceResult> results;
    for (const Cell& cell : section.cells) {
      results.push_back(run_race(device, shoal, peers, cell, section.rules));
      passed = passed && results.back().shoal.has_value();
      if (csv != nullptr) append_rows(*csv, section, results.back());
    }
    print_section(out, section, results);
  }
  if (csv != nullptr) csv->finish(passed, out);
  return passed;
}

}  // namespace shoal::bench::scorecard
