// Pivots and origins in shared memory.
#pragma once

#include <shoal/backends/cuda/block/tile.cuh>

namespace shoal::detail::cuda {

/// A vector of row numbers for each of a block's matrices.
template <class Method>
Tile<int> row_numbers(SharedMemory& memory, int members = Method::members) {
  return memory.tile<int>(members, Method::order, 1);
}

/// Calls `visit(member, k)` for the first `count` row numbers of `members` matrices, with the whole
/// block, and neighbouring threads on neighbouring k.
template <class Method, class Visit>
SHOAL_DEVICE void for_each_row_number(int members, int count, const Visit& visit) {
  SHOAL_UNROLL
  for (int first = 0; first < Method::members * Method::order; first += Method::threads) {
    const unsigned place = first + threadIdx.x;
    const int member = static_cast<int>(place / Method::order);
    const int k = static_cast<int>(place % Method::order);
    if (member < members && k < count) visit(member, k);
  }
}

}  // namespace shoal::detail::cuda
