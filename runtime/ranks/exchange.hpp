// Moves the shares of an array between one rank and all, without their C++ types.
#pragma once

#include <shoal/core/any_array.hpp>
#include <shoal/runtime/ranks/ranks.hpp>

namespace shoal::mpi {

struct ExchangeOptions {
  MPI_Comm communicator = MPI_COMM_WORLD;
  /// The rank that holds the whole array. On the others that operand is not looked at.
  int root = 0;
  /// The dimension that is shared out.
  int dimension = 0;
};

}  // namespace shoal::mpi

namespace shoal::detail {

// Both are collective, for arrays on the host. The shares may have any sizes that add up. If the
// shapes do not fit, every rank throws RankError before anything is written.
void gather_on_host(const AnyArray& share, const AnyArray& whole,
                    const mpi::ExchangeOptions& options);
void scatter_on_host(const AnyArray& whole, const AnyArray& share,
                     const mpi::ExchangeOptions& options);

}  // namespace shoal::detail
