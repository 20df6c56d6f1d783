#pragma once

#include <shoal/core/portability.hpp>

namespace shoal::detail::openmp {

/// The largest extent for one matrix per lane. Above it, a group no longer stays near the core.
inline constexpr int max_order = 32;

inline constexpr int max_unrolled_order = 4;

/// Vectors of small dense matrices in a group. The work on each overlaps with that on the next.
inline constexpr int pipelined_vectors = 16;

/// How far ahead small dense matrices are prefetched.
inline constexpr int prefetch_bytes = 2048;

inline constexpr int cache_line_bytes = 64;

/// Right-hand sides that are transposed into lanes at a time.
inline constexpr int column_block = 8;

/// Other threads are woken only for two shares of this many entries, which outlast the waking.
inline constexpr Index entries_per_thread = 8192;

constexpr bool fits_lanes(Index extent) { return 1 <= extent && extent <= max_order; }

}  // namespace shoal::detail::openmp
