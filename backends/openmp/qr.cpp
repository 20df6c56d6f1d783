#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/batch/staged.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>

namespace shoal::detail::openmp {
namespace {

/// Replaces A with R and the reflectors, as LAPACK's geqrf does. Returns `info`.
template <class Value>
Integers<Value> qr_compact(const Matrix<Value>& a, const Matrix<Value>& tau) {
  const Scaled<Value> found = bring_into_range<Arithmetic::sums>(a);
  triangularise(a, tau);
  scale(a.transposed(), found.exponent, Part::lower);  // R only: v has no scale.
  return found.info;
}

template <class T>
struct QrCompactWorker {
  const QrCompactProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_columns<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> tau_lanes = scratch.vector<Lanes<T>>(lanes.shorter_side());
  Loader<T> a{problem.a, lanes, scratch};
  Storer<T> factors{problem.factors, lanes, scratch};
  Storer<T> tau{problem.tau, tau_lanes, scratch};

  void operator()(const Group& group) {
    a.load(group);
    const Integers<T> info = qr_compact(lanes, tau_lanes);
    blank_flagged(lanes, info);
    blank_flagged(tau_lanes, info);
    factors.store(group);
    tau.move_to(problem.tau.data);  // Staging changes it from run to run.
    tau.store(group);
    store_integers(problem.info, group, info);
  }
};

template <class T>
struct QrWorker {
  const QrProblem<T>& problem;
  Scratch& scratch;
  Matrix<Lanes<T>> lanes = scratch.by_columns<T>(problem.a.rows, problem.a.cols);
  Matrix<Lanes<T>> q_lanes = scratch.by_columns<T>(problem.q.rows, problem.q.cols);
  Matrix<Lanes<T>> tau = scratch.vector<Lanes<T>>(lanes.shorter_side());
  Loader<T> a{problem.a, lanes, scratch};
  Storer<T> q{problem.q, q_lanes, scratch};
  Storer<T> r{problem.r, lanes, scratch};

  void operator()(const Group& group) const {
    a.load(group);
    const Integers<T> info = qr_compact(lanes, tau);
    form_q(lanes, tau, q_lanes);
    fill(lanes, Lanes<T>(0), Part::strictly_lower);
    blank_flagged(q_lanes, info);
    blank_flagged(lanes, info);
    q.store(group);
    r.store(group);
    store_integers(problem.info, group, info);
  }
};

}  // namespace

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrCompactProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  const Index work = work_on(problem.a, problem.tau.rows);
  using Problem = QrCompactProblem<T>;
  return run_factorisations<QrCompactWorker, &Problem::factors, &Problem::tau, &Problem::info>(
      queue, problem, work);
}

template <class T>
std::optional<Kernel> try_run(const Queue& queue, const QrProblem<T>& problem) {
  if (!fits_lanes(problem.a)) return std::nullopt;
  return run_in_lanes<QrWorker>(queue, problem, work_on(problem.a, 2 * problem.q.cols));
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, QrCompactProblem)
SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TRY_RUN, QrProblem)

}  // namespace shoal::detail::openmp
