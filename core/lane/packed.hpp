// The kernels in this folder work on one matrix per lane. `Value` is a scalar, or a SIMD vector
// that holds the same entry of several matrices, so they never branch on data.
#pragma once

#include <shoal/core/complex.hpp>

namespace shoal::detail::lane {

/// The place of entry (i, j) when a lower triangle is stored row after row.
SHOAL_INLINE constexpr int packed(int i, int j) { return i * (i + 1) / 2 + j; }

SHOAL_INLINE constexpr int packed_size(int n) { return packed(n, 0); }

}  // namespace shoal::detail::lane
