// How the tables write their entries.
#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <optional>
#include <sstream>
#include <string>

#include "scorecard/contest.hpp"

namespace shoal::scorecard {

/// At least three significant digits, without an exponent.
inline std::string figure(double value) {
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 4);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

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

}  // namespace shoal::scorecard
