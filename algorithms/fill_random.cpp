#include <shoal/algorithms/fill_random.hpp>

#include <shoal/algorithms/dispatch.hpp>
#include <shoal/algorithms/portable/launch.hpp>

namespace shoal::detail {

/// On a device an item is an entry, so that stores coalesce. On the host it is a matrix.
template <class T>
struct PortableKernel<FillRandomProblem<T>> {
  struct EachEntry {};
  struct EachMatrix {};

  FillRandomProblem<T> problem;

  static const char* name(const FillRandomProblem<T>& /*problem*/) {
    return "counter-based generator";
  }

  template <class Space>
  static void run(const Space& space, const FillRandomProblem<T>& problem) {
    using Tag = std::conditional_t<runs_on_host<Space>, EachMatrix, EachEntry>;
    const Index items_per_matrix = runs_on_host<Space> ? 1 : problem.out.rows * problem.out.cols;
    const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>, Tag> items(
        space, 0, problem.batch.count() * items_per_matrix);
    Kokkos::parallel_for(problem.label, light_weight(items), PortableKernel{problem});
  }

  KOKKOS_FUNCTION void operator()(EachEntry /*tag*/, Index item) const {
    const Index row_in_batch = item / problem.out.cols;
    const Index position = row_in_batch / problem.out.rows;
    const Index i = row_in_batch % problem.out.rows;
    const Index j = item % problem.out.cols;
    problem.out.at(problem.batch.index(position))(i, j) = problem.entry(position, i, j);
  }

  KOKKOS_FUNCTION void operator()(EachMatrix /*tag*/, Index position) const {
    const Matrix<T> matrix = problem.out.at(problem.batch.index(position));
    for (Index i = 0; i < matrix.rows; ++i) {
      for (Index j = 0; j < matrix.cols; ++j) matrix(i, j) = problem.entry(position, i, j);
    }
  }
};

SHOAL_INSTANTIATE_RUN(FillRandomProblem)

}  // namespace shoal::detail
