// Pieces of messages.
#pragma once

#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "wording.hpp"

namespace shoal::command {

using bench::concat;
using bench::format_bytes;
using bench::format_count;
using bench::join;

/// As Python prints a tuple: (), (3,) or (3, 4).
template <class Item>
std::string format_tuple(const std::vector<Item>& items) {
  return concat("(", join(items), items.size() == 1 ? ",)" : ")");
}

/// One line of a report, with the values of all lines in one column.
inline void print_row(std::string_view label, std::string_view value) {
  std::cout << std::left << std::setw(17) << label << value << '\n';
}

}  // namespace shoal::command
