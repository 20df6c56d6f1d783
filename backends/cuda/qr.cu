#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/backends/cuda/crew/qr.cuh>
#include <shoal/backends/cuda/warp/qr.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct RegisterPlan : Matrices<Method> {
  typename Matrices<Method>::Output q;
  typename Matrices<Method>::Output r;
  MatrixBatch<int> info;

  RegisterPlan(const QrProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, Method::tile(memory)),
        q(this->output(problem.q)),
        r(this->output(problem.r)),
        info(problem.info) {}
};

template <class Method>
SHOAL_KERNEL(Method)
qr_in_registers(Grid grid, SHOAL_PLAN RegisterPlan<Method> plan) {
  const BlockGroup group = grid.group();
  const int steps = smaller(plan.rows(), plan.cols());
  plan.load(group);
  finish_loads();

  const Verdict verdict = plan.bring_into_range(group);
  plan.report(plan.info, group, verdict.info);
  QrColumns<Method> columns(plan.own());
  columns.factor(steps, verdict.exponent, plan.own());
  columns.store(plan.own(), /*only_upper=*/true);
  plan.fill_with_nan_if(verdict.info != 0);
  plan.store(plan.r, group);
  __syncthreads();

  columns.form_q(steps, plan.own());
  columns.store(plan.own());
  plan.fill_with_nan_if(verdict.info != 0, plan.q);
  plan.store(plan.q, group);
}

template <class T>
struct CrewsPlan : CrewQr<T> {
  /// Takes A's place.
  Staged<T> q;
  MatrixBatch<T> r;
  MatrixBatch<int> info;

  CrewsPlan(const QrProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewQr<T>(problem.a, larger(problem.a.cols, problem.q.cols), crews, memory),
        q(problem.q, this->a.tile(), crews),
        r(problem.r),
        info(problem.info) {}
};

template <class T>
SHOAL_CREW_KERNEL qr_by_crews(Grid grid, SHOAL_PLAN CrewsPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const int info = plan.factor(crew, group);
  report(crew, group, plan.info, info);

  const StridedMatrix<T> factors = plan.a.own(crew);
  write_entries(crew, own_matrix(crew, group, plan.r),
                [&](int i, int j) { return i <= j || info != 0 ? factors(i, j) : T(0); });
  crew.sync();

  const StridedMatrix<T> q = plan.q.own(crew);
  form_q(crew, factors.resized(q.rows, plan.steps()), plan.tau.vector(crew.number), q,
         plan.v.vector(crew.number));
  fill_with_nan_if(crew, q, info != 0);
  __syncthreads();
  plan.q.store(group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  return with_small_method<Orthogonal::qr>(
      problem.a,
      [&]<class Method>(Method) {
        return launch_method<Method>(queue, qr_in_registers<Method>, problem);
      },
      [&] {
        return launch_crews(
            queue, reflectors_by_crews, qr_by_crews<T>, problem,
            crew_shape<T>(Orthogonal::qr, problem.a.rows, larger(problem.a.cols, problem.q.cols)));
      });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, QrProblem)

}  // namespace shoal::detail::cuda
