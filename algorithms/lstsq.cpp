#include <shoal/algorithms/lstsq.hpp>

#include <shoal/algorithms/dense/pseudo_inverse.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<LstsqProblem<T>> {
  const LstsqProblem<T>& problem;
  Matrix<T> a;
  T* work;
  LastMatrix<T> last;
  dense::TruncatedSvd<T> svd;

  KOKKOS_FUNCTION Job(const LstsqProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        work(arena.take(dense::truncated_svd_workspace(a.rows, a.cols, true))) {}

  [[nodiscard]] Outline outline() const {
    return {.rows = larger(a.rows, a.cols),
            .cols = a.shorter_side(),
            .shares_work = problem.a.member_stride() == 0};
  }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    if (last.changes_to(item.of(problem.a))) {
      dense::copy(worker, item.of(problem.a), a);
      svd = dense::TruncatedSvd<T>(worker, a, problem.rule, true, work);
    }
    const int info = svd.solve(worker, item.of(problem.b), item.of(problem.x));
    item.store(worker, problem.rank, info == 0 ? svd.rank() : 0);
    item.store(worker, problem.info, info);
  }
};

SHOAL_INSTANTIATE_RUN(LstsqProblem)

}  // namespace shoal::detail
