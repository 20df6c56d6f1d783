// Triangular solves of any size, a tile at a time.
#pragma once

#include <type_traits>

#include <shoal/algorithms/portable/tiles.hpp>
#include <shoal/core/divisor.hpp>
#include <shoal/core/solve_triangular.hpp>

// KokkosBatched's headers are not self-contained, so their order matters.
// clang-format off
#include <KokkosBatched_Trsm_Decl.hpp>
#include <KokkosBatched_Trsm_TeamVector_Impl.hpp>
// clang-format on

namespace shoal::detail::tiled {

/// Solves with a diagonal block of a triangular matrix, in place on the tile `x`.
template <Triangle Shape, class Team, class T>
KOKKOS_INLINE_FUNCTION void solve_diagonal_block(const Team& team, const Matrix<const T>& block,
                                                 bool unit_diagonal, const Matrix<T>& x,
                                                 T* memory) {
  namespace batched = KokkosBatched;
  constexpr bool lower = Shape == Triangle::lower;
  using Trsm =
      batched::TeamVectorTrsm<Team, batched::Side::Left,
                              std::conditional_t<lower, batched::Uplo::Lower, batched::Uplo::Upper>,
                              batched::Trans::NoTranspose, batched::Diag::NonUnit,
                              batched::Algo::Trsm::Unblocked>;

  const Matrix<T> tile = tile_at(memory, block.rows, block.cols);
  dense::for_each_entry(
      WholeTeam<Team>{team}, tile,
      [&](Index major, Index minor) {
        const Index i = lower ? major : minor;
        const Index j = lower ? minor : major;
        tile(i, j) = unit_diagonal && i == j ? T(1) : block.value(i, j);
      },
      Part::lower);
  Trsm::invoke(team, RealOf<T>(1), as_view(tile), as_view(x));
  team.team_barrier();
}

/// X = A⁻¹·B for triangular A, one block of rows at a time. X may be B, and is at most a tile wide.
template <Triangle Shape, class Team, class T>
KOKKOS_INLINE_FUNCTION void sweep(const Team& team, const Matrix<const T>& a, bool unit_diagonal,
                                  const Matrix<const T>& b, const Matrix<T>& x,
                                  const ProductTiles<T>& tiles) {
  constexpr bool lower = Shape == Triangle::lower;
  constexpr Index side = tile_side<T>;
  const Index blocks = divide_rounding_up(a.rows, side);
  for (Index step = 0; step < blocks; ++step) {
    const Index row = side * (lower ? step : blocks - 1 - step);
    const Matrix<T> unknowns = stage(team, b.block(row, 0, side, b.cols), tiles.result);
    if (step > 0) {
      const Index first_solved = lower ? 0 : row + side;
      const Index solved = lower ? row : a.rows - first_solved;
      accumulate_product(team, RealOf<T>(-1), a.block(row, first_solved, side, solved),
                         x.block(first_solved, 0, solved, x.cols).read_only(), unknowns, tiles);
    }
    solve_diagonal_block<Shape>(team, a.block(row, row, side, side), unit_diagonal, unknowns,
                                tiles.left);
    dense::copy(WholeTeam<Team>{team}, unknowns, x.block(row, 0, side, x.cols));
  }
}

/// Makes the sweeps with L on the tile's width of columns that starts at `column`.
template <class Team, class T>
KOKKOS_INLINE_FUNCTION void substitute(const Team& team, const Matrix<const T>& l, Sweeps sweeps,
                                       const Matrix<const T>& b, const Matrix<T>& x, Index column,
                                       const ProductTiles<T>& tiles) {
  const Matrix<T> solution = x.block(0, column, x.rows, tile_side<T>);
  Matrix<const T> source = b.block(0, column, b.rows, tile_side<T>);
  if (sweeps.forward) {
    sweep<Triangle::lower>(team, l, sweeps.unit_diagonal, source, solution, tiles);
    source = solution.read_only();
  }
  if (sweeps.backward) {
    sweep<Triangle::upper>(team, l.adjoint(), sweeps.unit_diagonal, source, solution, tiles);
  }
}

}  // namespace shoal::detail::tiled
