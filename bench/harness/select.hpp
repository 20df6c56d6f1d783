// Narrows a list to what the command line names.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace shoal::bench {

/// The known items that are named, or all of them if none is.
template <class Item, class NameOf>
std::vector<Item> select(std::vector<Item> known, const NameOf& name_of,
                         const std::vector<std::string>& names, const char* complaint) {
  for (const std::string& name : names) {
    if (std::ranges::count(known, name, name_of) > 0) continue;
    std::string message = complaint;
    message.append(" \"").append(name).append("\"; this build has");
    for (const Item& item : known) message.append(" ").append(name_of(item));
    throw std::invalid_argument(message);
  }
  std::erase_if(known, [&](const Item& item) {
    return !names.empty() && std::ranges::count(names, name_of(item)) == 0;
  });
  return known;
}

}  // namespace shoal::bench
