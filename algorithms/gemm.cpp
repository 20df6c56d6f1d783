#include <shoal/algorithms/gemm.hpp>

#include <shoal/algorithms/dense/gemm.hpp>
#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/tiles.hpp>

namespace shoal::detail {

/// The epilogue of one matrix.
template <class Result>
struct MemberEpilogue {
  const Epilogue<Result>& epilogue;
  const Result* bias;

  SHOAL_NOINLINE KOKKOS_FUNCTION Widened<Result> operator()(Widened<Result> entry, Index i,
                                                            Index j) const {
    return epilogue.apply(entry, epilogue.bias_at(bias, i, j));
  }
};

/// Only a `Fused` one applies the epilogue.
template <bool Fused = false, class T, class Result>
KOKKOS_FUNCTION auto product_at(const GemmProblem<T, Result>& problem, Index position) {
  const BatchIndex index = problem.batch.index(position);
  const auto with = [&](auto last) {
    return dense::Product<T, Result, decltype(last)>{problem.alpha,       problem.a.at(index),
                                                     problem.b.at(index), problem.beta,
                                                     problem.c.at(index), last};
  };
  if constexpr (Fused) {
    return with(MemberEpilogue<Result>{problem.epilogue, problem.epilogue.bias.at(index).data});
  } else {
    return with(dense::Unchanged());
  }
}

/// For small or thin products, where staging costs more than it saves. An item is Rows×Cols entries
/// of one C, which one thread computes straight from memory.
template <class Problem, int Rows, int Cols, bool Fused = false>
struct RegisterProduct {
  Problem problem;
  /// Matrices that consecutive items go through before they move on within a matrix.
  int interleaved;
  Index across = divide_rounding_up(problem.c.cols, Cols);
  Index per_matrix = across * divide_rounding_up(problem.c.rows, Rows);

  template <class Space>
  static void run(const Space& space, const Problem& problem) {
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
    product_at<Fused>(problem, position)
        .template compute<Rows, Cols>(place / across, place % across);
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
      const Index position = item / (tiles_down * tiles_across);
      const dense::Product<T> product = product_at(problem, position);
      const Index row = item / tiles_across % tiles_down * side;
      const Index col = item % tiles_across * side;
      const Matrix<const T> left = product.a.block(row, 0, side, depth);
      const Matrix<const T> right = product.b.block(0, col, depth, side);
      const Matrix<T> sums = tiled::tile_at(tiles.result, left.rows, right.cols);

      dense::fill(worker, sums.transposed(), T(0));
      tiled::accumulate_product(team, RealOf<T>(1), left, right, sums, tiles);
      dense::for_each_entry(worker, sums.transposed(), [&](Index j, Index i) {
        if (problem.epilogue.is_active())
          return finish_fused(position, row + i, col + j, sums(i, j));
        product.finish(row + i, col + j, sums(i, j));
      });
    }
  }

  SHOAL_NOINLINE KOKKOS_FUNCTION void finish_fused(Index position, Index i, Index j, T sum) const {
    product_at</*Fused=*/true>(problem, position).finish(i, j, sum);
  }
};

template <class T, class Result>
struct PortableKernel<GemmProblem<T, Result>> {
  using Problem = GemmProblem<T, Result>;

  static bool takes_tiles(const Problem& problem) {
    return !is_half<T> && smaller(smaller(problem.c.rows, problem.c.cols), problem.a.cols) > 64;
  }

  static const char* name(const Problem& problem) {
    return takes_tiles(problem) ? "team per tile" : "thread per block of entries";
  }

  template <class Space>
  static void run(const Space& space, const Problem& given) {
    const Problem problem = given.row_major();
    if constexpr (!is_half<T>) {
      if (takes_tiles(problem)) return TiledProduct<T>::run(space, problem);
      if (!problem.epilogue.is_active()) return run_plain(space, problem);
    }
    RegisterProduct<Problem, 2, 2, /*Fused=*/true>::run(space, problem);
  }

  template <class Space>
  static void run_plain(const Space& space, const Problem& problem) {
    if (problem.c.rows == 1) {
      RegisterProduct<Problem, 1, runs_on_host<Space> ? 4 : 1>::run(space, problem);
    } else {
      RegisterProduct<Problem, 4, is_complex<T> ? 2 : 4>::run(space, problem);
    }
  }
};

#define SHOAL_INSTANTIATE_HALF_PRODUCT_ON(Space, T, Result) \
  template Kernel run(const Launch<Space>&, const GemmProblem<T, Result>&);
#define SHOAL_INSTANTIATE_HALF_PRODUCT(T, Result, ...) \
  SHOAL_FOR_EACH_SPACE(SHOAL_INSTANTIATE_HALF_PRODUCT_ON, T, Result)

SHOAL_INSTANTIATE_RUN(GemmProblem)
SHOAL_FOR_EACH_HALF_PRODUCT(SHOAL_INSTANTIATE_HALF_PRODUCT)

}  // namespace shoal::detail
