// The step from a job to the library.
#pragma once

#include <optional>

#include <shoal/core/kernel.hpp>
#include <shoal/runtime/streaming/options.hpp>

#include "command/backend_choice.hpp"
#include "command/job.hpp"

namespace shoal::command {

struct CallReport {
  Kernel kernel{};
  const char* space = "";  ///< Kokkos's name for the execution space.
  double seconds = 0;      ///< Of the call and its fence, without transfers.
  Index chunks = 0;        ///< If it was streamed.
};

/// Fills the job's results from its inputs, in one call or else by streaming. Kokkos must be
/// initialised.
CallReport call_library(Job& job, const BackendChoice& backend,
                        const std::optional<StreamOptions>& streaming);

}  // namespace shoal::command
