// Choices that several operations share.
#pragma once

namespace shoal {

/// The triangle that is read. It refers to the operand as passed, after any adaptor.
enum class Triangle { lower, upper };

/// Whether a solve is A·X = B (left) or X·A = B (right).
enum class Side { left, right };

}  // namespace shoal
