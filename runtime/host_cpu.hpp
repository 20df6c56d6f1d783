// The host's processors, and the runtime's threads on them.
#pragma once

#include <string>

namespace shoal::detail {

/// As the system names it, with the numbers that tell its generations apart.
std::string host_cpu_model();

/// How many processors this process may use.
int host_cpu_count();

/// For the start of a thread. Under OMP_PROC_BIND it has inherited the one place that its parent is
/// bound to, and would only ever run in turn with that. This gives it all of OpenMP's places.
void spread_this_thread();

}  // namespace shoal::detail
