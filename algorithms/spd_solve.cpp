#include <shoal/algorithms/spd_solve.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/team/cholesky.hpp>
#include <shoal/algorithms/team/launch.hpp>
#include <shoal/algorithms/team/solve_triangular.hpp>
#include <shoal/core/kokkos/workspace.hpp>

namespace shoal::detail {

/// Each team keeps one factor, in scratch memory where it fits and otherwise in the workspace.
template <class T>
struct PortableKernel<SpdSolveProblem<T>> {
  using Scalar = T;
  using Tiles = team::ProductTiles<T>;
  static constexpr const char* name = "team per matrix";
  static constexpr Index side = team::tile_side<T>;

  SpdSolveProblem<T> problem;
  T* workspace;

  template <class Space>
  static void run(const Space& space, const SpdSolveProblem<T>& problem) {
    const Index n = problem.a.rows;
    const std::size_t factor_bytes = n * n * sizeof(T);
    TeamWork work{.items = problem.batch.count(),
                  .rows = n,
                  .cols = smaller(problem.x.cols, side),
                  .scratch_elements = Tiles::elements(n, problem.x.cols, n)};
    const bool in_scratch = work.scratch_elements * sizeof(T) + factor_bytes <= max_scratch_bytes;
    if (in_scratch) {
      work.scratch_elements += n * n;
    } else {
      work.max_teams = larger<Index>(1, static_cast<Index>(max_workspace_bytes / factor_bytes));
    }
    const TeamLaunch launch(space, work);
    const Workspace<Space> workspace(space, in_scratch ? 0 : launch.team_count() * factor_bytes,
                                     problem.label);
    launch.run(problem.label, PortableKernel{problem, static_cast<T*>(workspace.data())});
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    const Index n = problem.a.rows;
    const Tiles tiles(scratch, n, problem.x.cols, n);
    T* const memory = workspace != nullptr ? workspace + team.league_rank() * n * n
                                           : scratch + Tiles::elements(n, problem.x.cols, n);
    const Matrix<T> factor = team::dense_matrix(memory, n, n);

    const T* factored = nullptr;
    int factor_info = 0;
    for (Index item = items.begin; item < items.end; ++item) {
      const BatchIndex index = problem.batch.index(item);
      const Matrix<const T> a = problem.a.at(index);
      if (a.data != factored) {  // A broadcast matrix keeps its factor.
        factor_info = team::cholesky(team, a, factor);
        factored = a.data;
      }

      const Matrix<const T> b = problem.b.at(index);
      const Matrix<T> x = problem.x.at(index);
      const int info = team::all_finite(team, b, Part::all) ? factor_info : info_not_finite;
      if (info != 0) {
        team::fill(team, x, Part::all, not_a_number<T>());
      } else if (n > 0) {
        for (Index column = 0; column < x.cols; column += side) {
          team::substitute(team, factor.read_only(), {.forward = true, .backward = true}, b, x,
                           column, tiles);
        }
      }
      Kokkos::single(Kokkos::PerTeam(team), [&] { *problem.info.at(index).data = info; });
    }
  }
};

SHOAL_INSTANTIATE_RUN(SpdSolveProblem)

}  // namespace shoal::detail
