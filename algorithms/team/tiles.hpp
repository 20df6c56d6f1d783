// Tiles in team scratch memory. KokkosBatched's kernels only ever see these, because they take
// 32-bit strides and cannot conjugate.
#pragma once

#include <Kokkos_Core.hpp>

#include <shoal/algorithms/team/entries.hpp>

namespace shoal::detail::team {

/// The longest side of a tile, such that three of them fit in scratch memory.
template <class T>
inline constexpr Index tile_side = sizeof(T) > 8 ? 16 : 32;

template <class T>
KOKKOS_INLINE_FUNCTION Matrix<T> dense_matrix(T* memory, Index rows, Index cols) {
  return {memory, rows, cols, cols, 1};
}

template <class T>
KOKKOS_INLINE_FUNCTION auto as_view(const Matrix<T>& tile) {
  return Kokkos::View<T**, Kokkos::LayoutRight, Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>(
      tile.data, tile.rows, tile.cols);
}

/// Copies a block into `memory`.
template <class Team, class Source, class T>
KOKKOS_INLINE_FUNCTION Matrix<T> stage(const Team& team, const Matrix<Source>& block, T* memory) {
  const Matrix<T> tile = dense_matrix(memory, block.rows, block.cols);
  copy(team, block, tile);
  return tile;
}

/// Room for the three tiles of a product of an m×k and a k×n matrix.
template <class T>
struct ProductTiles {
  T* left;
  T* right;
  T* result;

  KOKKOS_INLINE_FUNCTION ProductTiles(T* scratch, Index m, Index n, Index k)
      : left(scratch), right(left + area(m, k)), result(right + area(k, n)) {}

  static KOKKOS_INLINE_FUNCTION Index elements(Index m, Index n, Index k) {
    return area(m, k) + area(k, n) + area(m, n);
  }

  static KOKKOS_INLINE_FUNCTION Index area(Index rows, Index cols) {
    return smaller<Index>(rows, tile_side<T>) * smaller<Index>(cols, tile_side<T>);
  }
};

}  // namespace shoal::detail::team
