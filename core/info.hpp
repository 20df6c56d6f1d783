#pragma once

namespace shoal {

// An `info` entry is 0, the 1-based position of the bad pivot or minor, or one of these.

/// An entry that was read is NaN or infinite. This verdict comes before any other.
inline constexpr int info_not_finite = -1;
/// An iteration reached its bound.
inline constexpr int info_no_convergence = -2;

}  // namespace shoal
