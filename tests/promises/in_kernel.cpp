// shoal::team and shoal::serial against the batched calls, which the other tests hold to account.

#include <shoal/team.hpp>

#include "support/testing.hpp"

namespace shoal::test {
namespace {

using Member = Kokkos::TeamPolicy<Exec>::member_type;

/// In the order of every_operation.
enum class Call {
  gemm,
  cholesky,
  cholesky_solve,
  solve_triangular,
  spd_solve,
  gemv,
  outer,
  gram,
  dot,
  vdot,
  trace,
  norm,
  copy,
  lu,
  lu_solve,
  solve,
  inv,
  det,
  slogdet,
  qr,
  qr_compact,
  apply_q,
  lstsq,
  pinv,
  matrix_rank,
  cond,
  eigh,
  eigvalsh,
  svd,
  svdvals,
};

template <class Element>
using Batch = Kokkos::View<Element***, Kokkos::LayoutRight, Exec, Kokkos::MemoryUnmanaged>;

/// Calls serial::function or team::function. Inlined, they would make a kernel too large to
/// compile.
#define SHOAL_CALL(function, ...)               \
  [&]() SHOAL_NOINLINE {                        \
    if constexpr (Serial) {                     \
      return serial::function(__VA_ARGS__);     \
    } else {                                    \
      return team::function(team, __VA_ARGS__); \
    }                                           \
  }()

/// Makes the call of every_operation on one matrix for each team.
template <class T, bool Serial>
struct CallInKernel {
  using Part = detail::RealOf<detail::KernelScalar<T>>;
  static constexpr int unwritten = -99;

  Call call;
  Batch<T> all_a, all_b, all_results, all_seconds;
  Batch<Part> all_reals;
  Batch<int> all_pivots, all_integers, all_info;
  Kokkos::View<T**, Kokkos::LayoutRight, Exec> all_work;
  Kokkos::View<int, Exec> disagreements;

  KOKKOS_FUNCTION void operator()(const Member& team) const {
    const int info = make_call(team, team.league_rank());
    if (info == unwritten) return;
    Kokkos::single(Kokkos::PerTeam(team), [&] { all_info(team.league_rank(), 0, 0) = info; });
    team.team_barrier();
    if (all_info(team.league_rank(), 0, 0) != info) Kokkos::atomic_add(&disagreements(), 1);
  }

  KOKKOS_FUNCTION int make_call(const Member& team, int index) const {
    const auto a = Kokkos::subview(all_a, index, Kokkos::ALL, Kokkos::ALL);
    const auto b = Kokkos::subview(all_b, index, Kokkos::ALL, Kokkos::ALL);
    const auto result = Kokkos::subview(all_results, index, Kokkos::ALL, Kokkos::ALL);
    const auto second = Kokkos::subview(all_seconds, index, Kokkos::ALL, Kokkos::ALL);
    const auto work = Kokkos::subview(all_work, index, Kokkos::ALL);
    const auto vector = [&](const auto& batch) {
      return Kokkos::subview(batch, index, Kokkos::ALL, 0);
    };
    const auto a_vector = vector(all_a);
    const auto b_vector = vector(all_b);
    const auto result_vector = vector(all_results);
    const auto reals = vector(all_reals);
    const auto keep = [&](const auto& batch, auto value) {
      Kokkos::single(Kokkos::PerTeam(team), [&] { batch(index, 0, 0) = value; });
    };
    T number{};
    Part real = 0;
    int rank = 0;
    int info = unwritten;

    switch (call) {
      case Call::gemm:
        SHOAL_CALL(gemm, a, b, result, {.alpha = 0.3});
        break;
      case Call::cholesky:
        info = SHOAL_CALL(cholesky, a);
        SHOAL_CALL(copy, a, result);
        break;
      case Call::cholesky_solve:
        SHOAL_CALL(copy, b, result);
        SHOAL_CALL(cholesky_solve, a, result);
        break;
      case Call::solve_triangular:
        // Lᵀ on the right of Bᵀ is the same solve.
        SHOAL_CALL(copy, b, result);
        SHOAL_CALL(solve_triangular, team::transpose(a), team::transpose(result),
                   {.triangle = Triangle::upper, .side = Side::right});
        break;
      case Call::spd_solve:
        SHOAL_CALL(copy, b_vector, result_vector);
        return SHOAL_CALL(spd_solve, a, result_vector, {.triangle = Triangle::upper});
      case Call::gemv:
        SHOAL_CALL(gemv, team::adjoint(a), b_vector, result_vector);
        break;
      case Call::outer:
        SHOAL_CALL(outer, a_vector, b_vector, result);
        break;
      case Call::gram:
        SHOAL_CALL(gram, b, result);
        break;
      case Call::dot:
        keep(all_results, SHOAL_CALL(dot, a_vector, b_vector));
        break;
      case Call::vdot:
        keep(all_results, SHOAL_CALL(vdot, a_vector, b_vector));
        break;
      case Call::trace:
        keep(all_results, SHOAL_CALL(trace, a));
        break;
      case Call::norm:
        keep(all_reals, SHOAL_CALL(norm, a));
        break;
      case Call::copy:
        SHOAL_CALL(copy, team::transpose(a), result);
        break;
      case Call::lu:
        SHOAL_CALL(copy, b, result);
        return SHOAL_CALL(lu, result, vector(all_integers));
      case Call::lu_solve:
        SHOAL_CALL(copy, b, result);
        SHOAL_CALL(lu_solve, a, vector(all_pivots), result);
        break;
      case Call::solve:
        SHOAL_CALL(copy, b, result);
        return SHOAL_CALL(solve, a, result);
      case Call::inv:
        return SHOAL_CALL(inv, a, result, work);
      case Call::det:
        info = SHOAL_CALL(det, b, number);
        keep(all_results, number);
        break;
      case Call::slogdet:
        info = SHOAL_CALL(slogdet, a, number, real);
        keep(all_results, number);
        keep(all_reals, real);
        break;
      case Call::qr:
        return SHOAL_CALL(qr, a, result, second, work);
      case Call::qr_compact:
        SHOAL_CALL(copy, a, result);
        return SHOAL_CALL(qr_compact, result, vector(all_seconds));
      case Call::apply_q:
        SHOAL_CALL(copy, b, result);
        SHOAL_CALL(apply_q, a, a_vector, result);
        break;
      case Call::lstsq:
        info = SHOAL_CALL(lstsq, a, b_vector, result_vector, rank, work);
        keep(all_integers, rank);
        break;
      case Call::pinv:
        return SHOAL_CALL(pinv, a, result, work);
      case Call::matrix_rank:
        info = SHOAL_CALL(matrix_rank, a, rank, work);
        keep(all_integers, rank);
        break;
      case Call::cond:
        info = SHOAL_CALL(cond, a, real, work);
        keep(all_reals, real);
        break;
      case Call::eigh:
        return SHOAL_CALL(eigh, a, reals, result, work, {.triangle = Triangle::upper});
      case Call::eigvalsh:
        return SHOAL_CALL(eigvalsh, a, reals, work);
      case Call::svd:
        return SHOAL_CALL(svd, a, result, reals, second, work);
      case Call::svdvals:
        return SHOAL_CALL(svdvals, a, reals, work);
    }
    return info;
  }
};

Index workspace_for(Call call, int n) {
  switch (call) {
    case Call::inv:
      return workspace_size::inv(n);
    case Call::qr:
      return workspace_size::qr(n, n);
    case Call::lstsq:
      return workspace_size::lstsq(n, n);
    case Call::pinv:
      return workspace_size::pinv(n, n);
    case Call::matrix_rank:
      return workspace_size::matrix_rank(n, n);
    case Call::cond:
      return workspace_size::cond(n, n);
    case Call::eigh:
      return workspace_size::eigh(n);
    case Call::eigvalsh:
      return workspace_size::eigvalsh(n);
    case Call::svd:
      return workspace_size::svd(n, n);
    case Call::svdvals:
      return workspace_size::svdvals(n, n);
    default:
      return 0;
  }
}

template <class ViewScalar, bool Serial, class T>
void call_in_kernel(Call call, const Operands<T>& o, int threads, int lanes) {
  const auto matrices = [&](const DeviceBatch<T>& batch) {
    return Batch<ViewScalar>(reinterpret_cast<ViewScalar*>(batch.data()), o.count, o.n, o.n);
  };
  const CallInKernel<ViewScalar, Serial> kernel{
      call,
      matrices(o.a),
      matrices(o.b),
      matrices(o.result),
      matrices(o.second),
      Batch<decltype(std::abs(T()))>(o.reals.data(), o.count, o.n, 1),
      Batch<int>(o.zero_pivots.data(), o.count, o.n, 1),
      Batch<int>(o.integers.data(), o.count, o.n, 1),
      Batch<int>(o.info.data(), o.count, 1, 1),
      Kokkos::View<ViewScalar**, Kokkos::LayoutRight, Exec>("work", o.count,
                                                            workspace_for(call, o.n)),
      Kokkos::View<int, Exec>("disagreements")};
  Kokkos::parallel_for(Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<128>>(o.count, threads, lanes),
                       kernel);
  REQUIRE(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), kernel.disagreements)() == 0);
}

/// Another order of summation changes the last digits, and may turn a singular vector around.
bool nearly_equal(const Dense& actual, const Dense& expected, bool any_signs, Precision precision) {
  Real largest = 1;
  for (const Number& entry : expected.entries()) largest = std::fmax(largest, std::abs(entry));
  const Dense errors = any_signs ? actual.moduli() - expected.moduli() : actual - expected;
  for (std::size_t k = 0; k < errors.entries().size(); ++k) {
    const bool both_nan =
        std::isnan(std::abs(actual.entries()[k])) && std::isnan(std::abs(expected.entries()[k]));
    if (!both_nan && !(std::abs(errors.entries()[k]) <= 4096 * precision.epsilon() * largest))
      return false;
  }
  return true;
}

template <class ViewScalar, class T>
void require_same_as_batched() {
  constexpr Precision precision = precision_of<T>;
  Generator generate(precision);
  // Threads and lanes. None stands for shoal::serial.
  using Teams = std::vector<std::pair<int, int>>;
  const Teams teams = detail::runs_on_host<Exec>
                          ? Teams{{0, 0}, {std::min(Exec().concurrency(), 3), 1}}
                          : Teams{{0, 0}, {64, 1}, {4, 8}, {3, 32}};
  const auto operations = every_operation<T>();
  // The operations on whole arrays come last, and have no form for one matrix.
  constexpr std::size_t call_count = static_cast<std::size_t>(Call::svdvals) + 1;
  REQUIRE(operations.at(call_count).name == "einsum");

  for (const int n : {1, 4, 19}) {
    Matrices a = batch_of(3, [&](int) { return generate.positive_definite(n, 10); });
    a[1] = Dense(n, n, nan);
    const Matrices b = generate.general(3, n, n);
    for (std::size_t number = 0; number < call_count; ++number) {
      const auto call = static_cast<Call>(number);
      const Operands<T> batched(a, b);
      operations[number].call(on(Path::portable), batched);
      const auto expected = batched.outcomes();

      for (const auto& [threads, lanes] : teams) {
        const Operands<T> operands(a, b);
        if (threads == 0) {
          call_in_kernel<ViewScalar, true>(call, operands, 1, 1);
        } else {
          call_in_kernel<ViewScalar, false>(call, operands, threads, lanes);
        }
        auto actual = operands.outcomes();
        for (int i = 0; i < 3; ++i) {
          if (call == Call::cholesky && i != 1) actual[i][0] = actual[i][0].lower();
          for (std::size_t part = 0; part < actual[i].size(); ++part) {
            CAPTURE(operations[number].name, n, threads, lanes, i, part, actual[i][part],
                    expected[i][part]);
            REQUIRE(nearly_equal(actual[i][part], expected[i][part],
                                 call == Call::eigh || call == Call::svd, precision));
          }
        }
      }
    }
  }
}

/// Builds and solves a system on the stack, with a workspace of constant size.
struct OnTheStack {
  Kokkos::View<double* [3], Exec> results;
  int order_of_b = 2;
  int workspace_shortfall = 0;

  KOKKOS_FUNCTION void operator()(int index) const {
    using Matrix = Kokkos::View<double[2][2], Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;
    using Vector = Kokkos::View<double*, Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;
    constexpr Index size = workspace_size::svd(2, 2);
    double a[4] = {0, 4, 4, 0};
    double copy[4] = {0, 4, 4, 0};
    double b[2] = {8, 4.0 * index};
    double u[4], s[2], vh[4], work[size];
    serial::solve(Matrix(a), Vector(b, order_of_b));
    serial::svd(Matrix(copy), Matrix(u), Vector(s, 2), Matrix(vh),
                Vector(work, size - workspace_shortfall));
    results(index, 0) = b[0];
    results(index, 1) = b[1];
    results(index, 2) = s[1];
  }
};

auto run_on_the_stack(int order_of_b, int workspace_shortfall) {
  const OnTheStack kernel{Kokkos::View<double* [3], Exec>("results", 100), order_of_b,
                          workspace_shortfall};
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 100), kernel);
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), kernel.results);
}

}  // namespace

TEST_CASE("calls inside a kernel give what the batched calls give", "[in_kernel]") {
  require_same_as_batched<double, double>();
#if SHOAL_ENABLE_C64
  require_same_as_batched<Kokkos::complex<float>, std::complex<float>>();
#endif
}

TEST_CASE("static extents and a workspace on the stack", "[in_kernel]") {
  const auto results = run_on_the_stack(2, 0);
  CHECK(results(99, 0) == 99);
  CHECK(results(99, 1) == 2);
  CHECK(std::abs(results(99, 2) - 4) < 1e-14);
}

// CTest runs these alone, and looks for the message.
TEST_CASE("a wrong shape aborts", "[.][solve_aborts]") { run_on_the_stack(1, 0); }
TEST_CASE("a small workspace aborts", "[.][svd_aborts]") { run_on_the_stack(2, 1); }

}  // namespace shoal::test
