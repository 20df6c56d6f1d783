#include "scorecard/scorecard.hpp"

#include <iostream>
#include <stdexcept>

#include <shoal/config.hpp>

#include "harness/only.hpp"
#include "harness/shoal_calls.hpp"
#include "peers/peers.hpp"
#include "scorecard/card.hpp"
#include "scorecard/grid.hpp"
#include "scorecard/shoal_in_kernel.hpp"

namespace shoal::bench::scorecard {

Backend choose_backend(const std::string& name) {
  if (name != "auto" && name != "openmp" && name != "cuda") {
    throw std::invalid_argument("the backend must be auto, openmp or cuda, not \"" + name + '"');
  }
  if (SHOAL_ENABLE_CUDA == 1 && name != "openmp") return Backend::cuda;
  if (SHOAL_ENABLE_OPENMP == 1 && name != "cuda") return Backend::openmp;
  throw std::invalid_argument("this build has no " + (name == "auto" ? "openmp or cuda" : name) +
                              " backend");
}

int run(const Options& options) {
  const Backend backend = choose_backend(options.backend);
  const std::vector<Cell> cells = select_cells(backend, options);
  Field field{shoal_contender(backend), portable_and_in_kernel(backend), {}};
  std::vector<std::string> names = peer_names(backend);
  names.insert(names.begin(), {field.shoal.name, field.portable.name});
  require_known(options.only, names);
  CsvFile csv(options.csv_path);

  const std::unique_ptr<Device> device = make_device(backend);
  field.peers = load_peers(*device, options.only);
  return run_card(*device, narrowed(field, options.only), cells, csv, std::cout) ? 0 : 1;
}

}  // namespace shoal::bench::scorecard
