// A method is how one size class factors and solves. The solvers' kernels are written against
// either of two, InRegisters and InPanels, which have these members in common:
//
//   Team, Vector      The threads that work on one matrix, and a right-hand side spread over them.
//   pitch, padded     The row pitch of a matrix in shared memory, and the extents to which it is
//                     padded with zeros.
//   cholesky          Leaves L. A failure leaves NaN on the diagonal.
//   lu                Leaves L and U, LAPACK's `pivots`, and in `origins` the row of A that each of
//                     their rows came from.
//   invert            Leaves 2^−exponent times the inverse. Returns the 1-based step of the first
//                     zero pivot, or 0.
//   solve_vector      Solves for a Vector with one triangle.
//   solve_columns     The same for columns in shared memory, of which each thread has one or none.
//   columns_at_once   How many of those each system takes in a round, and `pitch_of_columns`.
//
// The whole team calls each function, and is synchronised after a factorisation.
#pragma once

#include <type_traits>

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/tuning.hpp>

namespace shoal::detail::cuda {

/// A row of the tuning table, as constants that device code can use. A block may do the work of
/// several `Blocks` of that row.
template <class T, Family Kind, int SizeClass, int Blocks = 1>
struct MethodShape {
  using Scalar = T;
  static constexpr SolverTuning tuning = solver_tuning<T>(Kind, SizeClass);
  static constexpr int order = size_class_order(SizeClass, sizeof(T));
  static constexpr int lanes = tuning.lanes;
  static constexpr int threads = tuning.threads * Blocks;
  static constexpr int members = tuning.members * Blocks;
  static constexpr int resident_blocks = larger(1, tuning.resident_blocks / Blocks);
};

/// Stands in for an array of pivots or origins that the caller has no use for.
struct NotWanted {};

template <class Output>
inline constexpr bool is_wanted = !std::is_same_v<Output, NotWanted>;

/// Shares out the indices below `count`, which is at most `Limit`.
template <class Team, int Limit, class Visit>
SHOAL_DEVICE void for_own_indices(int count, const Visit& visit) {
  SHOAL_UNROLL
  for (int first = 0; first < Limit; first += Team::size) {
    if (first + Team::rank() < count) visit(first + Team::rank());
  }
}

/// The first of those that meets a condition, counting from 1, or 0.
template <class Team, int Limit, class Condition>
SHOAL_DEVICE int first_where(int count, const Condition& condition) {
  int from_end = 0;
  for_own_indices<Team, Limit>(count, [&](int i) {
    if (condition(i)) from_end = larger(from_end, Limit - i);
  });
  if (!Team::anyone(from_end != 0)) return 0;
  from_end = Team::largest(from_end);
  return from_end == 0 ? 0 : Limit - from_end + 1;
}

}  // namespace shoal::detail::cuda
