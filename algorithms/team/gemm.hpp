#pragma once

#include <Kokkos_Core.hpp>
// KokkosBatched's headers are not self-contained, so their order matters.
// clang-format off
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Gemm_TeamVector_Impl.hpp>
// clang-format on

#include <shoal/algorithms/team/tiles.hpp>

namespace shoal::detail::team {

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

}  // namespace shoal::detail::team
