#include <shoal/algorithms/solve_triangular.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/team/launch.hpp>
#include <shoal/algorithms/team/solve_triangular.hpp>

namespace shoal::detail {

/// An item is a tile's width of one system's columns.
template <class T>
struct PortableKernel<SolveTriangularProblem<T>> {
  using Scalar = T;
  using Tiles = team::ProductTiles<T>;
  static constexpr const char* name = "team per block of columns";
  static constexpr Index side = team::tile_side<T>;

  SolveTriangularProblem<T> problem;
  Index tiles_across = divide_rounding_up(problem.x.cols, side);

  template <class Space>
  static void run(const Space& space, const SolveTriangularProblem<T>& problem) {
    const PortableKernel kernel{problem};
    const Index n = problem.x.rows;
    const TeamWork work{.items = problem.batch.count() * kernel.tiles_across,
                        .rows = smaller(n, side),
                        .cols = smaller(problem.x.cols, side),
                        .scratch_elements = Tiles::elements(n, problem.x.cols, n)};
    TeamLaunch(space, work).run(problem.label, kernel);
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    const Tiles tiles(scratch, problem.x.rows, problem.x.cols, problem.x.rows);
    for (Index item = items.begin; item < items.end; ++item) {
      const BatchIndex index = problem.batch.index(item / tiles_across);
      team::substitute(team, problem.l.at(index), problem.sweeps, problem.b.at(index),
                       problem.x.at(index), item % tiles_across * side, tiles);
    }
  }
};

SHOAL_INSTANTIATE_RUN(SolveTriangularProblem)

}  // namespace shoal::detail
