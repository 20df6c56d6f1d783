// How the tables write their entries.
#pragma once

#include <iomanip>
#include <optional>
#include <ostream>
#include <string>

#include "scorecard/contest.hpp"
#include "wording.hpp"

namespace shoal::bench::scorecard {

inline std::string time_of(const std::optional<Timing>& timing) {
  return timing ? figure(timing->ns_per_matrix) : "-";
}

inline std::string ratio_of(const std::optional<Timing>& slower,
                            const std::optional<Timing>& faster) {
  return slower && faster ? figure(slower->ns_per_matrix / faster->ns_per_matrix) + 'x' : "-";
}

inline constexpr int coordinate_width = 5;

inline void print_cell_heading(std::ostream& out) {
  out << std::setw(coordinate_width) << "type" << std::setw(coordinate_width) << "n";
}

inline void print_cell(std::ostream& out, const Cell& cell) {
  out << std::setw(coordinate_width) << to_string(cell.type) << std::setw(coordinate_width)
      << cell.n;
}

inline void print_failures(std::ostream& out, const CellResult& result) {
  for (const std::string& failure : result.failures) out << "    FAILED " << failure << '\n';
}

}  // namespace shoal::bench::scorecard
