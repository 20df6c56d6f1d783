#pragma once

#include <span>
#include <string>

#include "results/run.hpp"

namespace shoal::bench {

/// One HTML page that needs no other file and no network.
std::string format_page(std::span<const Run> runs);

}  // namespace shoal::bench
