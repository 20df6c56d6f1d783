#pragma once

#include <string>

#include "results/run.hpp"

namespace shoal::command {

/// Throws Failure, naming the file and the cause.
bench::Run load_run(const std::string& path);

/// Throws Failure if writing `output` would replace `other`, which need not exist yet.
void require_distinct(const std::string& output, const std::string& other);

}  // namespace shoal::command
