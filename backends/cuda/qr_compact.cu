#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/backends/cuda/crew/qr.cuh>
#include <shoal/backends/cuda/warp/qr.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct RegisterPlan : Matrices<Method> {
  typename Matrices<Method>::Output factors;
  Tile<T> found_tau;
  MatrixBatch<T> tau;
  MatrixBatch<int> info;

  RegisterPlan(const QrCompactProblem<T>& problem, SharedMemory& memory)
      : Matrices<Method>(problem.a, Method::tile(memory)),
        factors(this->output(problem.factors)),
        found_tau(memory.tile<T>(Method::members, Method::order, 1)),
        tau(problem.tau),
        info(problem.info) {}
};

template <class Method>
SHOAL_KERNEL(Method)
qr_compact_in_registers(Grid grid, SHOAL_PLAN RegisterPlan<Method> plan) {
  const BlockGroup group = grid.group();
  const int steps = smaller(plan.rows(), plan.cols());
  plan.load(group);
  if constexpr (Method::order == 4) plan.prefetch_later(grid, group);
  finish_loads();

  const Verdict verdict = plan.bring_into_range(group);
  QrColumns<Method> columns(plan.own());
  columns.factor(steps, verdict.exponent, plan.own());
  columns.store(plan.own());
  columns.store_taus(plan.found_tau.vector(Method::Team::number()), verdict.info != 0);
  plan.fill_with_nan_if(verdict.info != 0);
  plan.report(plan.info, group, verdict.info);

  plan.store(plan.factors, group);
  auto* const first_tau = group.start_of(plan.tau);
  for_each_row_number<Method>(group.size, steps, [&](int member, int k) {
    first_tau[member * plan.tau.member_stride() + k * plan.tau.row_stride] =
        read_entry(plan.found_tau.vector(member) + k);
  });
}

template <class T>
struct CrewsPlan : CrewQr<T> {
  Staged<T> factors;
  MatrixBatch<T> tau_output;
  MatrixBatch<int> info;

  CrewsPlan(const QrCompactProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewQr<T>(problem.a, problem.a.cols, crews, memory),
        factors(problem.factors, this->a.tile(), crews),
        tau_output(problem.tau),
        info(problem.info) {}
};

template <class T>
SHOAL_CREW_KERNEL qr_compact_by_crews(Grid grid, SHOAL_PLAN CrewsPlan<T> plan) {
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const int info = plan.factor(crew, group);
  report(crew, group, plan.info, info);

  const Matrix<T> tau = own_matrix(crew, group, plan.tau_output);
  crew.for_own(0, static_cast<int>(tau.rows), [&](int k) {
    tau[k] = info == 0 ? read_entry(plan.tau.vector(crew.number) + k) : not_a_number<T>();
  });
  __syncthreads();
  plan.factors.store(group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrCompactProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  return with_small_method<Orthogonal::qr>(
      problem.a,
      [&]<class Method>(Method) {
        return launch_method<Method>(queue, qr_compact_in_registers<Method>, problem);
      },
      [&] {
        return launch_crews(queue, reflectors_by_crews, qr_compact_by_crews<T>, problem,
                            crew_shape<T>(Orthogonal::qr, problem.a.rows, problem.a.cols));
      });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, QrCompactProblem)

}  // namespace shoal::detail::cuda
