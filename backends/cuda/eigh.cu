#include <shoal/backends/cuda/block/small_spectrum.cuh>
#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/backends/cuda/crew/entries.cuh>
#include <shoal/backends/cuda/crew/launch.cuh>
#include <shoal/backends/cuda/crew/reductions.cuh>
#include <shoal/backends/cuda/crew/sorter.cuh>
#include <shoal/backends/cuda/crew/spectral_memory.cuh>
#include <shoal/backends/cuda/thread/tridiagonal_qr.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct RegisterPlan : SmallSpectrum<Method> {
  typename Matrices<Method>::Output vectors;

  RegisterPlan(const EighProblem<T>& problem, SharedMemory& memory)
      : SmallSpectrum<Method>(problem.a, problem.w, problem.info, 1, memory),
        vectors(this->output(problem.v)) {}
};

template <class Method>
SHOAL_KERNEL(Method)
eigh_in_registers(Grid grid, SHOAL_PLAN RegisterPlan<Method> plan) {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;
  using Reductions = SmallReductions<Method>;
  constexpr int order = Method::order;
  const BlockGroup group = grid.group();
  const SharedMatrix<T> a = plan.own();
  const int n = plan.rows();
  const bool with_vectors = plan.vectors.operand.rows > 0;
  Link<Real>* const links = plan.links();
  plan.load(group, Part::lower);
  finish_loads();

  Verdict verdict = Reductions::template normalise<true>(a, Team::number() < group.size);
  Reductions::tridiagonalise(a, n, links, plan.work(), plan.work() + order);
  VectorRows<Method> vectors;
  vectors.template form<1>(Lines<T, order, true>{a}, with_vectors ? n - 1 : 0, plan.work());
  plan.template iterate<TridiagonalQr<Real>>(group, verdict,
                                             [&](RowSpan span, const Rotation<Real>* rotations) {
                                               if (with_vectors) vectors.rotate(span, rotations);
                                             });

  const Places<Team, order> places(
      n, [&](int k) { return links[k].d; },
      [&](int place, int k) { plan.write_value(group, verdict, place, links[k].d); });
  if (!with_vectors) return;
  // They are those of Aᵀ, which is the conjugate of A.
  vectors.scatter([&](int k) { return places.of(k); },
                  [&](int i, int j, T entry) { a.set(i, j, conjugate(entry)); });
  plan.fill_with_nan_if(verdict.info != 0);
  plan.store(plan.vectors, group);
}

template <class T>
struct CrewsPlan : CrewPlan {
  Staged<const T> a;
  /// Takes A's place.
  Staged<T> vectors;
  SpectralMemory<T> work;
  Sorter sorter;
  MatrixBatch<RealOf<T>> values;
  MatrixBatch<int> info;

  CrewsPlan(const EighProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        a(problem.a, crew_matrices<T>(memory, crews, problem.a.rows, problem.a.rows), crews),
        vectors(problem.v, a.tile(), crews),
        work(memory, crews, a.rows(), a.rows(), 1),
        sorter(memory, crews, a.rows()),
        values(problem.w),
        info(problem.info) {}
};

template <class T>
SHOAL_CREW_KERNEL eigh_by_crews(Grid grid, SHOAL_PLAN CrewsPlan<T> plan) {
  using Real = RealOf<T>;
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const SpectralMemory<T>& work = plan.work;
  const StridedMatrix<T> a = plan.a.own(crew);
  const StridedMatrix<T> vectors = plan.vectors.own(crew);
  Link<Real>* const links = work.links(crew.number);
  plan.a.load(group, Part::lower);
  finish_loads();

  mirror_lower_triangle(crew, a);
  Verdict verdict = normalise(crew, a, crew.number < group.size);
  tridiagonalise(crew, a, links, work.tau(crew), work.v(crew), work.spare(crew));
  if (vectors.rows > 0) form_bordered_q(crew, a, work.tau(crew), vectors, work.v(crew));
  __syncthreads();

  const bool converged =
      work.sweeps().run(crew, work.template iteration<TridiagonalQr<Real>>(crew, a.rows),
                        [&](RowSpan span, const Rotation<Real>* rotations) {
                          rotate_neighbours(crew, vectors, span, rotations);
                        });
  if (!converged) verdict.info = info_no_convergence;
  report(crew, group, plan.info, verdict.info);

  const Matrix<Real> values = own_matrix(crew, group, plan.values);
  const AnyPowerOfTwo<Real> true_scale(verdict.exponent);
  plan.sorter.sort(
      crew, [&](int k) { return links[k].d; },
      [&](int place, int k) {
        if (place >= values.rows) return;
        values[place] = verdict.info == 0 ? true_scale.times(links[k].d) : not_a_number<Real>();
      });
  if (vectors.rows == 0) return;
  plan.sorter.order_columns(crew, vectors);
  fill_with_nan_if(crew, vectors, verdict.info != 0);
  __syncthreads();
  plan.vectors.store(group);
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const EighProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  return with_small_method<Orthogonal::eigh>(
      problem.a,
      [&]<class Method>(Method) {
        return launch_method<Method>(queue, eigh_in_registers<Method>, problem);
      },
      [&] {
        return launch_crews(queue, vectors_by_crews, eigh_by_crews<T>, problem,
                            crew_shape<T>(Orthogonal::eigh, problem.a.rows, problem.a.cols));
      });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, EighProblem)

}  // namespace shoal::detail::cuda
