#pragma once

#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/thread/substitution.cuh>

namespace shoal::detail::cuda {

/// What a solve does to a right-hand side besides substituting. An operation overrides those that
/// it needs.
struct SolveSteps {
  /// Looks for non-finite entries, scales each column into range, and writes `info`.
  static constexpr bool screens = false;
  /// Follows the exchanges of the matrix's rows.
  static constexpr bool permutes = false;
};

/// The operands of a solve. `info` is null unless it screens.
template <class T>
struct SolveOperands {
  BatchShape batch;
  MatrixBatch<const T> a;
  MatrixBatch<const T> b;
  MatrixBatch<T> x;
  MatrixBatch<int> info{};
  /// Whether neighbouring systems have the same factors.
  bool shares_matrix = a.member_stride() == 0;
  /// For a transposed solve, where the exchanges apply to X, and in reverse.
  bool permutes_last = false;
};

/// The power of two to remove from a right-hand side of this size.
template <class Real>
SHOAL_DEVICE int exponent_for_column(SizeKey<Real> largest, const Verdict& verdict) {
  return exponent_for_right_side(largest.template excess_exponent<Arithmetic::substitution>(),
                                 verdict.exponent);
}

}  // namespace shoal::detail::cuda
