// KokkosBatched. It is slow to compile, so each family of operations has a source of its own.
#pragma once

#include <algorithm>
#include <bit>

#include "harness/per_matrix.hpp"

namespace shoal::bench::kokkos_batched {

// All but gemm run in KernelSpace, and are empty where this Kokkos Kernels lacks the routine.
Variants gemm(Backend backend, const Cell& cell);
Variants gemv(const Cell& cell);
Variants lu(const Cell& cell);
Variants solve(const Cell& cell);
Variants qr(const Cell& cell);
Variants svd(const Cell& cell);

inline constexpr int largest_block = 256;

/// The best for one thread per matrix: a GPU's neighbouring threads must read neighbouring
/// addresses.
template <class Space>
inline constexpr Layout serial_layout = is_host<Space> ? Layout::row : Layout::batch;

template <class Space, class T>
using SerialStorage = Storage<Space, T, serial_layout<Space>>;

/// At larger orders, a batch has too few matrices to fill a GPU with one thread each.
template <class Space>
bool suits_one_thread(int n) {
  return is_host<Space> || n <= 33;
}

/// Whether cells of this type may ask for a row in every layout, to set beside the portable path's.
template <class Space, class T>
inline constexpr bool has_every_layout = !is_host<Space> && std::is_same_v<T, double>;

/// A lane for each entry of a row or column, and a thread for each of those, as far as they go.
inline TeamShape team_of_vectors(int n) {
  constexpr int warp_size = 32;
  const int padded = static_cast<int>(std::bit_ceil(static_cast<unsigned>(n)));
  const int lanes = std::min(warp_size, padded);
  return {std::min(n, largest_block / lanes), lanes};
}

inline constexpr int longest_private_vector = 128;

/// A thread's workspace. A GPU interleaves such arrays, which suits it better than rows of a View.
template <class Space, class T>
struct PrivateVector {
  KOKKOS_FORCEINLINE_FUNCTION auto first(std::size_t n) {
    return Kokkos::View<T*, Kokkos::LayoutRight, Space, Kokkos::MemoryUnmanaged>(entries, n);
  }

  T entries[longest_private_vector];
};

}  // namespace shoal::bench::kokkos_batched
