#pragma once

#include <string>

#include "command/traffic/service.hpp"

namespace shoal::command {

struct TrafficOptions {
  std::string operation = "solve";
  std::string scalar = "f64";
  int order = 8;
  double target_us = 10000;
  double seconds = 2;
  std::string backend = "auto";
  std::string profile;
  bool json = false;
};

/// `shoal traffic`. Returns the exit status, which is 1 if a request was lost.
int run_traffic(const TrafficOptions& options);

}  // namespace shoal::command
