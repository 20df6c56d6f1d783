#pragma once

#include "harness/contender.hpp"
#include "harness/device.hpp"
#include "harness/only.hpp"

namespace shoal::bench {

inline constexpr const char* kokkos_batched_name = "kokkosbatched";

/// The likeliest winners come first, so that the others can be cut short.
std::vector<std::string> peer_names(Backend backend);

/// The peers for this device. One that was not built, or cannot be loaded, is listed as missing.
Peers load_peers(const Device& device, const Prefixes& only = {});

/// The same work without waking other threads, which a small batch does not repay.
Variant on_one_thread(Variant variant);

// Each is defined only if the peer was found when configuring, and throws if it cannot be loaded.
Contender load_cublas(const Device& device);
Contender load_cusolver(const Device& device);
Contender load_eigen(const Device& device);
Contender load_kokkos_batched(const Device& device);
Contender load_libxsmm(const Device& device);
Contender load_mkl(const Device& device);
Contender load_openblas(const Device& device);

}  // namespace shoal::bench
