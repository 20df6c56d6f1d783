#include <shoal/backends/cuda/block/small_spectrum.cuh>
#include <shoal/backends/cuda/choose_method.cuh>
#include <shoal/backends/cuda/crew/bidiagonal_svd.cuh>
#include <shoal/backends/cuda/crew/launch.cuh>
#include <shoal/backends/cuda/crew/sorter.cuh>

namespace shoal::detail::cuda {
namespace {

template <class Method, class T = typename Method::Scalar>
struct RegisterPlan : SmallSpectrum<Method> {
  typename Matrices<Method>::Output u;
  typename Matrices<Method>::Output vh;

  RegisterPlan(const SvdProblem<T>& problem, SharedMemory& memory)
      : SmallSpectrum<Method>(problem.a, problem.s, problem.info, 2, memory),
        u(this->output(problem.u)),
        vh(this->output(problem.vh)) {}
};

template <class Method>
SHOAL_KERNEL(Method)
svd_in_registers(Grid grid, SHOAL_PLAN RegisterPlan<Method> plan) {
  using T = typename Method::Scalar;
  using Real = RealOf<T>;
  using Team = typename Method::Team;
  using Reductions = SmallReductions<Method>;
  constexpr int order = Method::order;
  const BlockGroup group = grid.group();
  const SharedMatrix<T> a = plan.own();
  const int n = plan.cols();
  const bool with_vectors = plan.u.operand.rows > 0;
  Link<Real>* const links = plan.links();
  plan.load(group);
  finish_loads();

  Verdict verdict = Reductions::template normalise<false>(a, Team::number() < group.size);
  Reductions::bidiagonalise(a, plan.rows(), n, links, plan.work());
  VectorRows<Method> u;
  VectorRows<Method> v;
  u.template form<0>(Lines<T, order, false>{a}, with_vectors ? n : 0, plan.work());
  constexpr bool fills_registers = sizeof(u) + sizeof(v) >= 512;
  v.template form<1, fills_registers>(Lines<T, order, true>{a}, with_vectors ? n - 1 : 0,
                                      plan.work() + order);
  plan.template iterate<BidiagonalQr<Real>>(group, verdict,
                                            [&](RowSpan span, const Rotation<Real>* rotations) {
                                              if (!with_vectors) return;
                                              u.rotate(span, rotations);
                                              v.rotate(span, rotations + n);
                                            });

  const Places<Team, order> places(
      n, [&](int k) { return -magnitude(links[k].d); },
      [&](int place, int k) { plan.write_value(group, verdict, place, magnitude(links[k].d)); });
  if (!with_vectors) return;
  const auto place_of = [&](int k) { return places.of(k); };
  u.scatter(place_of, [&](int i, int j, T entry) { a.set(i, j, entry); });
  plan.fill_with_nan_if(verdict.info != 0, plan.u);
  plan.store(plan.u, group);
  __syncthreads();

  v.negate_columns([&](int k) { return k < n && links[k].d < 0; });
  v.scatter(place_of, [&](int i, int j, T entry) { a.set(j, i, entry); });
  plan.fill_with_nan_if(verdict.info != 0, plan.vh);
  plan.store(plan.vh, group);
}

/// Where U and V do not fit on chip together, they take turns. V's reflectors wait in its output,
/// and the iteration runs a second time, with the same rotations.
template <class T>
struct CrewsPlan : CrewPlan {
  bool takes_turns;
  Staged<const T> a;
  Staged<T> u;
  Staged<T> vh;
  Staged<const T> waiting_reflectors;
  SpectralMemory<T> work;
  Tile<Link<RealOf<T>>> waiting_links;
  Sorter sorter;
  MatrixBatch<RealOf<T>> values;
  MatrixBatch<int> info;

  CrewsPlan(const SvdProblem<T>& problem, CrewShape crews, SharedMemory& memory)
      : CrewPlan{crews},
        takes_turns(memory.is_scarce() && problem.u.rows > 0),
        a(problem.a,
          crew_matrices<T>(memory, crews, problem.a.rows, larger(problem.a.cols, problem.u.cols)),
          crews),
        u(problem.u, a.tile(), crews),
        vh(problem.vh,
           takes_turns ? a.tile() : crew_matrices<T>(memory, crews, problem.vh.rows, a.cols()),
           crews),
        waiting_reflectors(problem.vh.read_only(), a.tile(), crews),
        work(memory, crews, a.rows(), a.cols(), 2, takes_turns),
        waiting_links(crew_vectors<Link<RealOf<T>>>(memory, crews, takes_turns ? a.cols() : 0)),
        sorter(memory, crews, a.cols()),
        values(problem.s),
        info(problem.info) {}
};

/// Makes the values positive and descending, and writes them. The vectors follow suit.
template <class T>
SHOAL_DEVICE void sort_values(const Crew& crew, const Sorter& sorter, const Link<RealOf<T>>* links,
                              Verdict verdict, const Matrix<RealOf<T>>& values,
                              const StridedMatrix<T>& u, const StridedMatrix<T>& v) {
  using Real = RealOf<T>;
  const AnyPowerOfTwo<Real> true_scale(verdict.exponent);
  sorter.sort(
      crew, [&](int k) { return -magnitude(links[k].d); },
      [&](int place, int k) {
        if (links[k].d < 0) {
#pragma unroll 1
          for (int i = 0; i < v.rows; ++i) v.set(i, k, -v(i, k));
        }
        if (place >= values.rows) return;
        values[place] =
            verdict.info == 0 ? true_scale.times(magnitude(links[k].d)) : not_a_number<Real>();
      });
#pragma unroll 1
  for (int side = 0; side < 2; ++side) {
    const StridedMatrix<T> vectors = side == 0 ? u : v;
    if (vectors.rows == 0) continue;
    sorter.order_columns(crew, vectors);
    fill_with_nan_if(crew, vectors, verdict.info != 0);
  }
}

template <class T>
SHOAL_CREW_KERNEL svd_by_crews(Grid grid, SHOAL_PLAN CrewsPlan<T> plan) {
  using Real = RealOf<T>;
  const BlockGroup group = grid.group();
  const Crew crew(plan.shape);
  const BidiagonalSvd<T> svd{crew, plan.work, plan.a.own(crew)};
  const int order = svd.a.cols;
  Link<Real>* const waiting_links = plan.waiting_links.vector(crew.number);
  plan.a.load(group);
  finish_loads();

  Verdict verdict = svd.reduce(crew.number < group.size);
  if (plan.takes_turns) {
    crew.for_own(0, order, [&](int k) { waiting_links[k] = svd.links()[k]; });
    __syncthreads();
    plan.vh.store(group);
    __syncthreads();
  }

  const int last_turn = plan.takes_turns ? 1 : 0;
#pragma unroll 1
  for (int turn = 0; turn <= last_turn; ++turn) {
    if (turn > 0) {
      __syncthreads();
      plan.waiting_reflectors.load(group);
      crew.for_own(0, order, [&](int k) { svd.links()[k] = waiting_links[k]; });
      finish_loads();
    }
    StridedMatrix<T> u = plan.u.own(crew);
    StridedMatrix<T> v = plan.vh.own(crew).transposed();
    if (turn > 0) u.rows = 0;
    if (turn < last_turn) v.rows = 0;

    svd.form_vectors(u, v);
    if (!svd.diagonalise(plan.work.template iteration<BidiagonalQr<Real>>(crew, order), u, v)) {
      verdict.info = info_no_convergence;
    }
    sort_values(crew, plan.sorter, svd.links(), verdict, own_matrix(crew, group, plan.values), u,
                v);
    __syncthreads();
    if (u.rows > 0) plan.u.store(group);
    if (v.rows > 0) plan.vh.store(group);
  }
  report(crew, group, plan.info, verdict.info);
}

/// Aᵀ = Vhᵀ·diag(s)·Uᵀ
template <class T>
SvdProblem<T> made_tall(SvdProblem<T> problem) {
  if (problem.a.rows >= problem.a.cols) return problem;
  const MatrixBatch<T> u = problem.u;
  problem.a = problem.a.transposed();
  problem.u = problem.vh.transposed();
  problem.vh = u.transposed();
  return problem;
}

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const SvdProblem<T>& problem) {
  if (!suits_crews(problem.a)) return std::nullopt;
  const SvdProblem<T> tall = made_tall(problem);
  return with_small_method<Orthogonal::svd>(
      tall.a,
      [&]<class Method>(Method) {
        return launch_method<Method>(queue, svd_in_registers<Method>, tall);
      },
      [&] {
        return launch_crews(
            queue, vectors_by_crews, svd_by_crews<T>, tall,
            crew_shape<T>(Orthogonal::svd, tall.a.rows, larger(tall.a.cols, tall.u.cols)));
      });
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, SvdProblem)

}  // namespace shoal::detail::cuda
