#include <shoal/algorithms/cholesky.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/team/cholesky.hpp>
#include <shoal/algorithms/team/launch.hpp>
#include <shoal/algorithms/team/tiles.hpp>

namespace shoal::detail {

/// Factors in scratch memory where the matrix fits, and otherwise in the output.
template <class T>
struct PortableKernel<CholeskyProblem<T>> {
  using Scalar = T;
  static constexpr const char* name = "team per matrix";

  CholeskyProblem<T> problem;
  bool in_scratch;

  template <class Space>
  static void run(const Space& space, const CholeskyProblem<T>& problem) {
    const Index n = problem.a.rows;
    const bool in_scratch = n * n * sizeof(T) <= max_scratch_bytes;
    const TeamWork work{.items = problem.batch.count(),
                        .rows = n,
                        .cols = smaller<Index>(n, 4),
                        .scratch_elements = in_scratch ? n * n : 0};
    TeamLaunch(space, work).run(problem.label, PortableKernel{problem, in_scratch});
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, ItemRange items, T* scratch) const {
    for (Index item = items.begin; item < items.end; ++item) {
      const BatchIndex index = problem.batch.index(item);
      const Matrix<T> l = problem.l.at(index);
      const Matrix<T> factor = in_scratch ? team::dense_matrix(scratch, l.rows, l.cols) : l;

      const int info = team::cholesky(team, problem.a.at(index), factor);
      team::for_each_entry(team, l, problem.written, [&](Index i, Index j) {
        if (info != 0) {
          l(i, j) = not_a_number<T>();
        } else {
          l(i, j) = j <= i ? factor(i, j) : T(0);
        }
      });
      Kokkos::single(Kokkos::PerTeam(team), [&] { *problem.info.at(index).data = info; });
    }
  }
};

SHOAL_INSTANTIATE_RUN(CholeskyProblem)

}  // namespace shoal::detail
