#pragma once

#include <ostream>

#include "results/run.hpp"

namespace shoal::bench {

/// The machine, and for each case a table of everyone's figures and the verdict.
void print_comparison(std::ostream& out, const Run& run);

}  // namespace shoal::bench
