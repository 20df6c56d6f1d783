#include <shoal/algorithms/gemm.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/team/gemm.hpp>
#include <shoal/algorithms/team/launch.hpp>

namespace shoal::detail {

/// An item is one tile of one C, so that a few large products still fill the hardware.
template <class T>
struct PortableKernel<GemmProblem<T>> {
  using Scalar = T;
  using Tiles = team::ProductTiles<T>;
  static constexpr const char* name = "team per tile";
  static constexpr Index side = team::tile_side<T>;

  GemmProblem<T> problem;
  Index tiles_down = divide_rounding_up(problem.c.rows, side);
  Index tiles_across = divide_rounding_up(problem.c.cols, side);

  template <class Space>
  static void run(const Space& space, const GemmProblem<T>& problem) {
    const PortableKernel kernel{problem};
    const TeamWork work{
        .items = problem.batch.count() * kernel.tiles_down * kernel.tiles_across,
        .rows = smaller(problem.c.rows, side),
        .cols = smaller(problem.c.cols, side),
        .scratch_elements = Tiles::elements(problem.c.rows, problem.c.cols, problem.a.cols)};
    TeamLaunch(space, work).run(problem.label, kernel);
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    const Index depth = problem.a.cols;
    const Tiles tiles(scratch, problem.c.rows, problem.c.cols, depth);
    for (Index item = items.begin; item < items.end; ++item) {
      const BatchIndex index = problem.batch.index(item / (tiles_down * tiles_across));
      const Index row = item / tiles_across % tiles_down * side;
      const Index col = item % tiles_across * side;
      const Matrix<T> c = problem.c.at(index).block(row, col, side, side);
      const Matrix<T> product = team::dense_matrix(tiles.result, c.rows, c.cols);

      team::fill(team, product, Part::all, T(0));
      if (depth > 0) {
        team::accumulate_product(team, RealOf<T>(1), problem.a.at(index).block(row, 0, side, depth),
                                 problem.b.at(index).block(0, col, depth, side), product, tiles);
      }
      team::for_each_entry(team, c, Part::all, [&](Index i, Index j) {
        T entry = problem.alpha * product(i, j);
        if (problem.beta != T(0)) add_product(entry, problem.beta, c(i, j));
        c(i, j) = entry;
      });
    }
  }
};

SHOAL_INSTANTIATE_RUN(GemmProblem)

}  // namespace shoal::detail
