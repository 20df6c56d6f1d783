// What the C interface asks about the device, if this build's Kokkos has one.
#pragma once

#include <optional>

namespace shoal::detail::c {

/// The CUDA device that the calling thread has selected. Throws DeviceError if none is usable.
std::optional<int> current_device(const char* label);

/// Why a call on the host or on the device cannot use this memory. Null if it can, or if only
/// trying would tell.
const char* why_unreachable(const char* label, const void* data, bool on_device);

}  // namespace shoal::detail::c
