// Choices that several operations share.
#pragma once

namespace shoal {

/// The triangle that is read. It refers to the operand as passed, after any adaptor.
enum class Triangle { lower, upper };

/// Whether a solve is A·X = B (left) or X·A = B (right).
enum class Side { left, right };

/// What to apply, where the matrix is given by its factors and so cannot take an adaptor.
enum class Op { plain, transpose, adjoint };

enum class Norm {
  /// Of a matrix, the largest column sum.
  one,
  /// Of a matrix, the largest singular value. Only `cond` offers that.
  two,
  /// Of a matrix, the largest row sum.
  infinity,
  /// The square root of the sum of squares, which for a vector is `two`.
  frobenius,
};

/// For `rtol`: max(m, n) times the machine epsilon of the scalar type.
inline constexpr double default_rtol = -0x1p1023;

}  // namespace shoal
