#include <shoal/backends/openmp/groups.hpp>
#include <shoal/backends/openmp/linear_system.hpp>
#include <shoal/core/lane/cholesky.hpp>
#include <shoal/core/lane/solve_triangular.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SpdSolvePlan {
  const SpdSolveProblem<T>& problem;
  int n = static_cast<int>(problem.a.rows);
  typename HeldTriangle<T>::Plan a{problem.a, Part::lower, lane::packed};
  RightHandSides<T> right_hand_sides{problem.b, problem.x};
};

template <class T>
class SpdSolveWorker {
 public:
  using Scalar = T;

  explicit SpdSolveWorker(const SpdSolvePlan<T>& plan)
      : plan_(plan),
        substitution_(factor_.entries(), plan.n, {.forward = true, .backward = true}) {}

  void operator()(const Group& group) {
    if (factor_.load(plan_.problem.a, plan_.a, group)) {
      factor_info_ = lane::cholesky(factor_.entries(), plan_.n);
      substitution_.read_diagonal();
    }
    Vector screen = 0;
    plan_.right_hand_sides.transform(group, [&](Lanes<T>* column) {
      for (int i = 0; i < plan_.n; ++i) screen = screen + nan_unless_finite(column[i]);
      substitution_.solve(column);
    });
    const Vector info = select(screen == 0, factor_info_, Vector(info_not_finite));
    if (store_info(plan_.problem.info, group, info)) blank_flagged_solutions(group, info);
  }

 private:
  using Vector = Simd<RealOf<T>>;

  /// Afterwards, because B's last column can still flag the system.
  void blank_flagged_solutions(const Group& group, Vector info) const {
    const MatrixBatch<T>& batch = plan_.problem.x;
    Matrix<T> x = batch.at(group.first);
    for (int member = 0; member < group.size; ++member, x.data += batch.member_stride()) {
      if (info.lanes[member] == 0) continue;
      for (Index i = 0; i < x.rows; ++i) {
        for (Index j = 0; j < x.cols; ++j) x(i, j) = not_a_number<T>();
      }
    }
  }

  const SpdSolvePlan<T>& plan_;
  HeldTriangle<T> factor_;
  Vector factor_info_ = 0;
  lane::Substitution<Lanes<T>, max_order> substitution_;
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SpdSolveProblem<T>& problem) {
  const Index n = problem.a.rows;
  if (!fits_lanes(n)) return std::nullopt;
  if (!queue.choose_only) {
    for_each_group<SpdSolveWorker<T>>(queue, problem.batch, n * (n + problem.x.cols),
                                      SpdSolvePlan<T>{problem});
  }
  return lane_kernel;
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SpdSolveProblem)

}  // namespace shoal::detail::openmp
