// The lines that open a report.
#pragma once

#include <iomanip>
#include <ostream>
#include <string>

#include "harness/device.hpp"

namespace shoal::bench::scorecard {

inline void print_fact(std::ostream& out, std::string_view label, const std::string& text) {
  out << std::left << std::setw(15) << label << std::right << text << '\n';
}

inline void print_participants(std::ostream& out, const Device& device, const Peers& peers) {
  print_fact(out, "Shoal",
             SHOAL_VERSION ", " + std::string(to_string(device.backend())) + " backend");
  print_fact(out, "Hardware", device.description());
  for (const Contender& peer : peers.loaded) print_fact(out, peer.name, peer.description);
  for (const std::string& peer : peers.missing) print_fact(out, "Missing peer", peer);
}

}  // namespace shoal::bench::scorecard
