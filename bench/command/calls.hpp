// The step from a job to the library.
#pragma once

#include <shoal/core/kernel.hpp>

#include "command/backend_choice.hpp"
#include "command/job.hpp"

namespace shoal::command {

struct CallReport {
  Kernel kernel;
  const char* space = "";  ///< Kokkos's name for the execution space.
  double seconds = 0;      ///< Of the call and its fence, without transfers.
};

/// Fills the job's results from its inputs. Kokkos must be initialised.
CallReport call_library(Job& job, const BackendChoice& backend);

}  // namespace shoal::command
