#include <shoal/algorithms/matrix_rank.hpp>

#include <shoal/algorithms/dense/pseudo_inverse.hpp>
#include <shoal/algorithms/portable/job.hpp>

namespace shoal::detail {

template <class T>
struct Job<MatrixRankProblem<T>> {
  const MatrixRankProblem<T>& problem;
  Matrix<T> a;
  T* work;

  KOKKOS_FUNCTION Job(const MatrixRankProblem<T>& given, Arena<T>& arena)
      : problem(given),
        a(arena.matrix_like(given.a)),
        work(arena.take(dense::truncated_svd_workspace(a.rows, a.cols, false))) {}

  [[nodiscard]] Outline outline() const { return {larger(a.rows, a.cols), a.shorter_side()}; }

  template <class Worker>
  KOKKOS_FUNCTION void operator()(const Worker& worker, const Item& item) {
    dense::copy(worker, item.of(problem.a), a, problem.rule.hermitian ? Part::lower : Part::all);
    const dense::TruncatedSvd<T> svd(worker, a, problem.rule, false, work);
    item.store(worker, problem.rank, svd.rank());
    item.store(worker, problem.info, svd.info());
  }
};

SHOAL_INSTANTIATE_RUN(MatrixRankProblem)

}  // namespace shoal::detail
