// Narrows a run to the implementations whose names start with one of some prefixes. No prefixes
// stands for all of them.
#pragma once

#include <string>
#include <vector>

#include "harness/contender.hpp"

namespace shoal::bench {

using Prefixes = std::vector<std::string>;

/// Whether any variant of the contender of this name could be wanted.
bool may_be_wanted(const std::string& contender, const Prefixes& prefixes);

/// Throws std::invalid_argument if a prefix suits none of these contenders.
void require_known(const Prefixes& prefixes, const std::vector<std::string>& contenders);

/// The same field, without the variants that are not wanted.
Field narrowed(Field field, const Prefixes& prefixes);

}  // namespace shoal::bench
