// What the solves share: right-hand sides that pass by a triangle, one column at a time.
#pragma once

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/backends/cuda/warp/solve_triangular.cuh>

namespace shoal::detail::cuda {

/// Lane i's entry in one column of a member's B or X, if the group has that member.
template <int N, class T>
__device__ GlobalLine<T> own_entry(const MatrixBatch<T>& batch, const Group& group, int member,
                                   Index column) {
  GlobalLine<T> row = Line{member, Lanes<N>::rank(), true}.in(batch, group);
  row.first += column * row.step;
  row.end = member < group.size && Lanes<N>::rank() < batch.rows ? 1 : 0;
  return row;
}

/// Solves for every column of a member. Returns whether its B was finite.
template <class T, int N>
__device__ bool solve_columns(const Substitution<T, N>& substitution, const MatrixBatch<const T>& b,
                              const MatrixBatch<T>& x, const Group& group, int member) {
  RealOf<T> screen = 0;
  for (Index column = 0; column < x.cols; ++column) {
    const T given = own_entry<N>(b, group, member, column).load(0);
    screen += nan_unless_finite(given);
    own_entry<N>(x, group, member, column).store(0, substitution.solve(given));
  }
  return !Lanes<N>::any(screen != 0);
}

}  // namespace shoal::detail::cuda
