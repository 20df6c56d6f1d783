// The format of saved runs, which docs/comparing.md describes.
#pragma once

#include <string>
#include <string_view>

#include "results/run.hpp"

namespace shoal::bench {

inline constexpr const char* run_format_name = "shoal-run";
inline constexpr int run_format_version = 1;
inline constexpr std::size_t max_saved_run_bytes = std::size_t{256} << 20;

std::string format_run(const Run& run);

/// Throws std::invalid_argument with the cause, to which the caller adds the file's name. Control
/// characters in its texts become spaces, so those are safe to print.
Run parse_run(std::string_view text);

}  // namespace shoal::bench
