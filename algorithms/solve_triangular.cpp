#include <shoal/algorithms/solve_triangular.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/tiled_solve.hpp>

namespace shoal::detail {

/// An item is a tile's width of one system's columns.
template <class T>
struct PortableKernel<SolveTriangularProblem<T>> {
  using Scalar = T;
  using Tiles = tiled::ProductTiles<T>;
  static constexpr Index side = tiled::tile_side<T>;

  SolveTriangularProblem<T> problem;
  Index tiles_across = divide_rounding_up(problem.x.cols, side);

  static const char* name(const SolveTriangularProblem<T>& /*problem*/) {
    return "team per block of columns";
  }

  template <class Space>
  static void run(const Space& space, const SolveTriangularProblem<T>& problem) {
    const PortableKernel kernel{problem};
    const Index n = problem.x.rows;
    const TeamWork work{.items = problem.batch.count() * kernel.tiles_across,
                        .shape = tiled::team_shape<T>(n, problem.x.cols),
                        .scratch_elements = Tiles::elements(n, problem.x.cols, n)};
    TeamLaunch(space, work).run(problem.label, kernel);
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    const Tiles tiles(scratch, problem.x.rows, problem.x.cols, problem.x.rows);
    for (Index item = items.begin; item < items.end; item += items.step) {
      const BatchIndex index = problem.batch.index(item / tiles_across);
      tiled::substitute(team, problem.l.at(index), problem.sweeps, problem.b.at(index),
                        problem.x.at(index), item % tiles_across * side, tiles);
    }
  }
};

SHOAL_INSTANTIATE_RUN(SolveTriangularProblem)

}  // namespace shoal::detail
