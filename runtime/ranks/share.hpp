// Divides a batch among ranks. It needs no MPI.
#pragma once

#include <algorithm>
#include <string>

#include <shoal/core/error.hpp>

namespace shoal::mpi {

/// Consecutive members of a batch.
struct Share {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] Index end() const { return first + count; }
};

/// Shares follow the order of the ranks. The first ones get one member more, and the last ones may
/// get none.
inline Share share_of(Index batch, int rank, int rank_count) {
  if (batch < 0 || rank < 0 || rank >= rank_count) {
    throw InvalidArgument("shoal::mpi::share_of: rank " + std::to_string(rank) + " of " +
                          std::to_string(rank_count) + " has no share of a batch of " +
                          std::to_string(batch) + ".");
  }
  const Index each = batch / rank_count;
  const Index left_over = batch % rank_count;
  return {rank * each + std::min<Index>(rank, left_over), each + (rank < left_over ? 1 : 0)};
}

}  // namespace shoal::mpi
