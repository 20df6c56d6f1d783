#include <shoal/backends/openmp/groups.hpp>
#include <shoal/backends/openmp/linear_system.hpp>
#include <shoal/core/lane/solve_triangular.hpp>

namespace shoal::detail::openmp {
namespace {

template <class T>
struct SolveTriangularPlan {
  SolveTriangularProblem<T> problem;
  typename HeldTriangle<T>::Plan l{problem.l, problem.sweeps.part(), lane::packed};
  RightHandSides<T> right_hand_sides{problem.b, problem.x};
};

template <class T>
class SolveTriangularWorker {
 public:
  using Scalar = T;

  explicit SolveTriangularWorker(const SolveTriangularPlan<T>& plan)
      : plan_(plan),
        substitution_(l_.entries(), static_cast<int>(plan.problem.l.rows), plan.problem.sweeps) {}

  void operator()(const Group& group) {
    if (l_.load(plan_.problem.l, plan_.l, group)) substitution_.read_diagonal();
    plan_.right_hand_sides.transform(group, [&](Lanes<T>* column) { substitution_.solve(column); });
  }

 private:
  const SolveTriangularPlan<T>& plan_;
  HeldTriangle<T> l_;
  lane::Substitution<Lanes<T>, max_order> substitution_;
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SolveTriangularProblem<T>& problem) {
  const Index n = problem.l.rows;
  if (!fits_lanes(n)) return std::nullopt;
  if (!queue.choose_only) {
    const SolveTriangularPlan<T> plan{problem.spread_over(Index{queue.threads} * lane_count<T>)};
    for_each_group<SolveTriangularWorker<T>>(queue, plan.problem.batch,
                                             n * (n + plan.problem.x.cols), plan);
  }
  return lane_kernel;
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SolveTriangularProblem)

}  // namespace shoal::detail::openmp
