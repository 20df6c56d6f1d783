// The step that follows the product: it makes G exactly Hermitian.

#include <shoal/backends/openmp/batch/groups.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct MirrorWorker {
  const GramProblem<T>& problem;
  Scratch& scratch;

  void operator()(const Group& group) const {
    const Matrix<T> g = problem.product.c.at(group.first);
    const Index step = problem.product.c.member_stride();
    for (Index i = 0; i < g.rows; ++i) {
      for (Index j = 0; j <= i; ++j) {
        const T* const lower = &g(i, j);
        T* const upper = &g(j, i);
        for (int member = 0; member < group.size; ++member) {
          const T entry = lower[member * step];
          upper[member * step] = i == j ? T(real_part(entry)) : conjugate(entry);
        }
      }
    }
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const GramProblem<T>& problem) {
  return run_in_lanes<MirrorWorker>(queue, problem, work_on(problem.product.c, 0));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, GramProblem)

}  // namespace shoal::detail::openmp
