// `shoal scorecard`: times Shoal, its portable path and its peers side by side.
#pragma once

#include <string>
#include <vector>

#include <shoal/core/kernel.hpp>

namespace shoal::bench::scorecard {

/// An empty list stands for all that the grid has. `copy` is timed only if it is named.
struct Options {
  std::string backend = "auto";  ///< auto, openmp or cuda.
  std::vector<std::string> ops, types;
  std::vector<int> sizes;
  std::string csv_path;
  /// How the names of the implementations to time begin.
  std::vector<std::string> only = {};
};

/// Takes auto, openmp or cuda. Throws if this build lacks it.
Backend choose_backend(const std::string& name);

/// Prints the card and writes its CSV file. Kokkos must be initialised.
///
/// Returns the exit status: 0, or 1 if a result of Shoal's failed its check. Throws, before timing
/// anything, if an option is bad or the file cannot be written.
int run(const Options& options);

}  // namespace shoal::bench::scorecard
