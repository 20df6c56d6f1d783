// What the results of a finished job are worth.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "command/job.hpp"
#include "command/residual.hpp"

namespace shoal::command {

inline constexpr const char* residual_too_large = "none (too large to check)";
inline constexpr const char* residual_not_finite =
    "not finite (an input or a result holds NaN or infinity)";

/// `sample` says what was checked, and is empty if everything was.
std::string format_residual(double residual, const std::string& sample);

/// Steps of this size visit every place once, and any first few are spread over all of them.
Index scattering_step(Index count);

/// The worst residual among some of the matrices that are not flagged.
struct ResidualSample {
  Residual residual{};
  Index checked = 0;
  Index unflagged = 0;
};

ResidualSample sample_residual(const Job& job);

/// The worst of the samples, which are of a batch's shares, and how much of that they cover.
std::string describe_residual(std::span<const ResidualSample> samples);

/// The host memory that sample_residual takes, in bytes.
double residual_scratch_bytes(const Job& job);

/// How many matrices are flagged, and the first of them. Nothing if none is.
std::optional<std::string> describe_flagged(const Job& job);

}  // namespace shoal::command
