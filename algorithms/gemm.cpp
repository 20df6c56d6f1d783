#include <shoal/algorithms/gemm.hpp>

#include <shoal/algorithms/dense/gemm.hpp>
#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/tiles.hpp>

namespace shoal::detail {

template <class T>
KOKKOS_FUNCTION dense::Product<T> product_at(const GemmProblem<T>& problem, Index position) {
  const BatchIndex index = problem.batch.index(position);
  return {problem.alpha, problem.a.at(index), problem.b.at(index), problem.beta,
          problem.c.at(index)};
}

/// For small or thin products, where staging costs more than it saves. An item is Rows×Cols entries
/// of one C, which one thread computes straight from memory.
template <class T, int Rows, int Cols>
struct RegisterProduct {
  GemmProblem<T> problem;
  /// Matrices that consecutive items go through before they move on within a matrix.
  int interleaved;
  Index across = divide_rounding_up(problem.c.cols, Cols);
  Index per_matrix = across * divide_rounding_up(problem.c.rows, Rows);

  template <class Space>
  static void run(const Space& space, const GemmProblem<T>& problem) {
    const bool batch_layout =
        distance_of(problem.c.member_stride()) < distance_of(problem.c.col_stride);
    const RegisterProduct kernel{problem, batch_layout ? 32 : 1};
    const Index groups = divide_rounding_up(problem.batch.count(), kernel.interleaved);
    const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>> items(
        space, 0, groups * kernel.per_matrix * kernel.interleaved);
    Kokkos::parallel_for(problem.label, light_weight(items), kernel);
  }

  KOKKOS_FUNCTION void operator()(Index item) const {
    const Index step = item / interleaved;
    const Index position = step / per_matrix * interleaved + item % interleaved;
    const Index place = step % per_matrix;
    if (position >= problem.batch.count()) return;
    product_at(problem, position).template compute<Rows, Cols>(place / across, place % across);
  }
};

/// For large products. An item is one tile of one C, so that a few of them still fill the hardware.
template <class T>
struct TiledProduct {
  using Scalar = T;
  using Tiles = tiled::ProductTiles<T>;
  static constexpr Index side = tiled::tile_side<T>;

  GemmProblem<T> problem;
  Index tiles_down = divide_rounding_up(problem.c.rows, side);
  Index tiles_across = divide_rounding_up(problem.c.cols, side);

  template <class Space>
  static void run(const Space& space, const GemmProblem<T>& problem) {
    const TiledProduct kernel{problem};
    const TeamWork work{
        .items = problem.batch.count() * kernel.tiles_down * kernel.tiles_across,
        .shape = tiled::team_shape<T>(problem.c.rows, problem.c.cols),
        .scratch_elements = Tiles::elements(problem.c.rows, problem.c.cols, problem.a.cols)};
    TeamLaunch(space, work).run(problem.label, kernel);
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    const WholeTeam<Team> worker{team};
    const Index depth = problem.a.cols;
    const Tiles tiles(scratch, problem.c.rows, problem.c.cols, depth);
    for (Index item = items.begin; item < items.end; item += items.step) {
      const dense::Product<T> product = product_at(problem, item / (tiles_down * tiles_across));
      const Index row = item / tiles_across % tiles_down * side;
      const Index col = item % tiles_across * side;
      const Matrix<const T> left = product.a.block(row, 0, side, depth);
      const Matrix<const T> right = product.b.block(0, col, depth, side);
      const Matrix<T> sums = tiled::tile_at(tiles.result, left.rows, right.cols);

      dense::fill(worker, sums.transposed(), T(0));
      tiled::accumulate_product(team, RealOf<T>(1), left, right, sums, tiles);
      dense::for_each_entry(worker, sums.transposed(), [&](Index j, Index i) {
        product.finish(row + i, col + j, sums(i, j));
      });
    }
  }
};

template <class T>
struct PortableKernel<GemmProblem<T>> {
  static bool is_large(const GemmProblem<T>& problem) {
    return smaller(smaller(problem.c.rows, problem.c.cols), problem.a.cols) > 64;
  }

  static const char* name(const GemmProblem<T>& problem) {
    return is_large(problem) ? "team per tile" : "thread per block of entries";
  }

  template <class Space>
  static void run(const Space& space, const GemmProblem<T>& given) {
    const GemmProblem<T> problem = given.row_major();
    if (is_large(problem)) {
      TiledProduct<T>::run(space, problem);
    } else if (problem.c.rows == 1) {
      RegisterProduct<T, 1, runs_on_host<Space> ? 4 : 1>::run(space, problem);
    } else {
      RegisterProduct<T, 4, is_complex<T> ? 2 : 4>::run(space, problem);
    }
  }
};

SHOAL_INSTANTIATE_RUN(GemmProblem)

}  // namespace shoal::detail
