#pragma once

namespace shoal::command {

/// The bytes that this process can still take without swapping or being killed: the least that the
/// machine, its control groups and its resource limits allow.
double available_host_memory();

}  // namespace shoal::command
