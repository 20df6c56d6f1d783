// Pieces of messages.
#pragma once

#include <array>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::command {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::ostringstream text;
  std::string_view before;
  for (const auto& item : items) {
    text << before << item;
    before = separator;
  }
  return text.str();
}

/// As Python prints a tuple: (), (3,) or (3, 4).
template <class Item>
std::string format_tuple(const std::vector<Item>& items) {
  return concat("(", join(items), items.size() == 1 ? ",)" : ")");
}

inline std::string format_count(std::int64_t count, std::string_view one, std::string_view many) {
  return concat(count, " ", count == 1 ? one : many);
}

inline std::string format_bytes(double bytes) {
  if (bytes < 1024) return format_count(static_cast<std::int64_t>(bytes), "byte", "bytes");
  for (const char* unit : std::array{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}) {
    bytes /= 1024;
    if (bytes < 1024) return concat(std::fixed, std::setprecision(1), bytes, " ", unit);
  }
  return "over 1024 EiB";
}

/// One line of a report, with the values of all lines in one column.
inline void print_row(std::string_view label, std::string_view value) {
  std::cout << std::left << std::setw(17) << label << value << '\n';
}

}  // namespace shoal::command
