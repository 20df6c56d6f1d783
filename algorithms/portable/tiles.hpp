// Tiles in team scratch memory. KokkosBatched's kernels only ever see these, because they take
// 32-bit strides and cannot conjugate.
#pragma once

#include <Kokkos_Core.hpp>

// KokkosBatched's headers are not self-contained, so their order matters.
// clang-format off
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Gemm_TeamVector_Impl.hpp>
// clang-format on

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/algorithms/portable/launch.hpp>

namespace shoal::detail::tiled {

/// The longest side of a tile, such that three of them fit in scratch memory.
template <class T>
inline constexpr Index tile_side = sizeof(T) > 8 ? 16 : 32;

/// In KokkosBatched's kernels threads take rows, and their lanes take columns.
template <class T>
TeamShape team_shape(Index rows, Index cols) {
  const auto lanes =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(smaller(cols, tile_side<T>))));
  const auto threads =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(smaller(rows, tile_side<T>))));
  return {smaller(threads, 128 / lanes), lanes};
}

template <class T>
KOKKOS_INLINE_FUNCTION Matrix<T> tile_at(T* memory, Index rows, Index cols) {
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
  const Matrix<T> tile = tile_at(memory, block.rows, block.cols);
  dense::copy(WholeTeam<Team>{team}, block, tile);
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

/// sum += sign·A·B, where `sum` is a tile and the inner dimension has any length.
template <class Team, class T>
KOKKOS_INLINE_FUNCTION void accumulate_product(const Team& team, RealOf<T> sign,
                                               const Matrix<const T>& a, const Matrix<const T>& b,
                                               const Matrix<T>& sum, const ProductTiles<T>& tiles) {
  using Plain = KokkosBatched::Trans::NoTranspose;
  using Gemm =
      KokkosBatched::TeamVectorGemm<Team, Plain, Plain, KokkosBatched::Algo::Gemm::Unblocked>;
  for (Index p = 0; p < a.cols; p += tile_side<T>) {
    const Matrix<T> left = stage(team, a.block(0, p, a.rows, tile_side<T>), tiles.left);
    const Matrix<T> right = stage(team, b.block(p, 0, tile_side<T>, b.cols), tiles.right);
    Gemm::invoke(team, sign, as_view(left), as_view(right), RealOf<T>(1), as_view(sum));
    team.team_barrier();
  }
}

}  // namespace shoal::detail::tiled
