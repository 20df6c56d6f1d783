// QR, eigenvalues, the SVD and what rests on them, inside a kernel. All but apply_q return `info`.
#pragma once

#include <shoal/algorithms/team/arguments.hpp>
#include <shoal/algorithms/team/workspace_size.hpp>
#include <shoal/core/apply_q.hpp>
#include <shoal/core/cond.hpp>
#include <shoal/core/eigh.hpp>
#include <shoal/core/lstsq.hpp>
#include <shoal/core/matrix_rank.hpp>
#include <shoal/core/pinv.hpp>
#include <shoal/core/qr.hpp>
#include <shoal/core/svd.hpp>

namespace shoal::detail {

template <class Call, class T>
SHOAL_INLINE RankRule checked_rule(const Call& call, RankRule rule, const Matrix<T>& a) {
  call.require(rule.is_valid(), "shoal: rtol and atol must not be negative or NaN");
  call.require(!rule.ignores_triangle(), "shoal: the option triangle applies only with hermitian");
  call.require(!rule.hermitian || is_square(a), "shoal: a Hermitian matrix must be square");
  return rule;
}

/// Fills in A's lower triangle, if it is given by its upper one.
template <class Call, class T>
SHOAL_INLINE Matrix<T> with_lower_triangle(const Call& call, const Matrix<T>& a, Triangle given) {
  if (given == Triangle::upper) dense::mirror_lower_triangle(call.worker, a.transposed());
  return a;
}

}  // namespace shoal::detail

namespace shoal::team {

/// Overwrites A with R and the reflectors.
template <class Team, class A, class Tau>
KOKKOS_INLINE_FUNCTION int qr_compact(const Team& team, const A& a, const Tau& tau,
                                      const QrCompactOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto coefficients = call.template out<Ranks::vector>(tau);
  call.require(coefficients.rows == matrix.shorter_side(),
               "shoal: qr_compact: tau must have min(m, n) entries");
  return dense::qr_compact(call.worker, matrix, coefficients);
}

/// Destroys A. The shapes of Q and R choose thin or full.
template <class Team, class A, class Q, class R, class Work>
KOKKOS_INLINE_FUNCTION int qr(const Team& team, const A& a, const Q& q, const R& r,
                              const Work& work, const QrOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const Index m = matrix.rows;
  const Index n = matrix.cols;
  const Index inner = call.out(q).cols == m ? m : smaller(m, n);
  call.require(has_shape(call.out(q), m, inner) && has_shape(call.out(r), inner, n),
               "shoal: qr: Q must be m x k and R k x n, with k = min(m, n) or k = m");
  return dense::qr(
      call.worker, matrix, call.out(q), call.out(r),
      call.workspace(work, workspace_size::qr(m, n), "shoal: qr: the workspace is too small"));
}

/// Overwrites B with the product.
template <class Team, class Factors, class Tau, class B>
KOKKOS_INLINE_FUNCTION void apply_q(const Team& team, const Factors& factors, const Tau& tau,
                                    const B& b, const ApplyQOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, factors);
  const auto matrix = call.in(factors);
  const auto coefficients = call.template in<Ranks::vector>(tau);
  const auto x = solved_along_columns(call, b, options.side);
  call.require(coefficients.rows == matrix.shorter_side(),
               "shoal: apply_q: tau must have min(m, n) entries");
  call.require(x.rows == matrix.rows,
               "shoal: apply_q: B must have m rows, or m columns for the right side");
  dense::apply_q(call.worker, matrix, coefficients, QProduct(options.side, options.op), x);
}

/// Destroys A. X and B may share their leading rows. Every thread sets its own `rank`.
template <class Team, class A, class B, class X, class Work>
KOKKOS_INLINE_FUNCTION int lstsq(const Team& team, const A& a, const B& b, const X& x, int& rank,
                                 const Work& work, const LstsqOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const Index m = matrix.rows;
  const Index n = matrix.cols;
  const auto given = call.template in<Ranks::either>(b);
  const auto solution = call.template out<Ranks::either>(x);
  call.require(given.rows == m && has_shape(solution, n, given.cols),
               "shoal: lstsq: A must be m x n, B m x k and X n x k");
  const RankRule rule = checked_rule(call, {options.rtol, options.atol}, matrix);
  const dense::TruncatedSvd factors(call.worker, matrix, rule, true,
                                    call.workspace(work, workspace_size::lstsq(m, n),
                                                   "shoal: lstsq: the workspace is too small"));
  const int info = factors.solve(call.worker, given, solution);
  rank = info == 0 ? factors.rank() : 0;
  return info;
}

/// Destroys A.
template <class Team, class A, class X, class Work>
KOKKOS_INLINE_FUNCTION int pinv(const Team& team, const A& a, const X& x, const Work& work,
                                const PinvOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const Index m = matrix.rows;
  const Index n = matrix.cols;
  call.require(has_shape(call.out(x), n, m), "shoal: pinv: A must be m x n and X n x m");
  const RankRule rule =
      checked_rule(call, {options.rtol, options.atol, options.hermitian, options.triangle}, matrix);
  if (options.hermitian) with_lower_triangle(call, matrix, options.triangle);
  const dense::TruncatedSvd factors(
      call.worker, matrix, rule, true,
      call.workspace(work, workspace_size::pinv(m, n), "shoal: pinv: the workspace is too small"));
  factors.write_pseudo_inverse(call.worker, call.out(x));
  return factors.info();
}

/// Destroys A. Every thread sets its own `rank`.
template <class Team, class A, class Work>
KOKKOS_INLINE_FUNCTION int matrix_rank(const Team& team, const A& a, int& rank, const Work& work,
                                       const MatrixRankOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const RankRule rule =
      checked_rule(call, {options.rtol, options.atol, options.hermitian, options.triangle}, matrix);
  if (options.hermitian) with_lower_triangle(call, matrix, options.triangle);
  const dense::TruncatedSvd factors(
      call.worker, matrix, rule, false,
      call.workspace(work, workspace_size::matrix_rank(matrix.rows, matrix.cols),
                     "shoal: matrix_rank: the workspace is too small"));
  rank = factors.rank();
  return factors.info();
}

/// Destroys A. Every thread sets its own `number`.
template <class Team, class A, class Work>
KOKKOS_INLINE_FUNCTION int cond(const Team& team, const A& a, detail::RealOfView<A>& number,
                                const Work& work, const CondOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  call.require(options.kind == Norm::two || is_square(matrix),
               "shoal: cond: A must be square for this norm");
  const auto found =
      dense::cond(call.worker, matrix, options.kind,
                  call.workspace(work, workspace_size::cond(matrix.rows, matrix.cols, options.kind),
                                 "shoal: cond: the workspace is too small"));
  number = found.number;
  return found.info;
}

/// Destroys all of A, though it reads only the named triangle.
template <class Team, class A, class W, class V, class Work>
KOKKOS_INLINE_FUNCTION int eigh(const Team& team, const A& a, const W& w, const V& v,
                                const Work& work, const EighOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto values = call.template out<Ranks::vector, RealOfView<A>>(w);
  const Index n = matrix.rows;
  call.require(is_square(matrix) && values.rows == n && has_shape(call.out(v), n, n),
               "shoal: eigh: A and V must be n x n, and w of length n");
  return dense::eigh(
      call.worker, with_lower_triangle(call, matrix, options.triangle), values, call.out(v),
      call.workspace(work, workspace_size::eigh(n), "shoal: eigh: the workspace is too small"));
}

/// Destroys all of A, though it reads only the named triangle.
template <class Team, class A, class W, class Work>
KOKKOS_INLINE_FUNCTION int eigvalsh(const Team& team, const A& a, const W& w, const Work& work,
                                    const EigvalshOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto values = call.template out<Ranks::vector, RealOfView<A>>(w);
  call.require(is_square(matrix) && values.rows == matrix.rows,
               "shoal: eigvalsh: A must be n x n, and w of length n");
  return dense::eigh(call.worker, with_lower_triangle(call, matrix, options.triangle), values, {},
                     call.workspace(work, workspace_size::eigvalsh(matrix.rows),
                                    "shoal: eigvalsh: the workspace is too small"));
}

/// Destroys A. The shapes of U and Vh choose thin or full.
template <class Team, class A, class U, class S, class Vh, class Work>
KOKKOS_INLINE_FUNCTION int svd(const Team& team, const A& a, const U& u, const S& s, const Vh& vh,
                               const Work& work, const SvdOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const Index m = matrix.rows;
  const Index n = matrix.cols;
  const Index k = smaller(m, n);
  const auto left = call.out(u);
  const auto values = call.template out<Ranks::vector, RealOfView<A>>(s);
  const auto right = call.out(vh);
  call.require(values.rows == k, "shoal: svd: s must have min(m, n) entries");
  call.require(has_shape(left, m, k) || has_shape(left, m, m),
               "shoal: svd: U must be m x min(m, n) or m x m");
  call.require(has_shape(right, k, n) || has_shape(right, n, n),
               "shoal: svd: Vh must be min(m, n) x n or n x n");
  return dense::svd(
      call.worker, matrix, left, values, right,
      call.workspace(work, workspace_size::svd(m, n), "shoal: svd: the workspace is too small"));
}

/// Destroys A.
template <class Team, class A, class S, class Work>
KOKKOS_INLINE_FUNCTION int svdvals(const Team& team, const A& a, const S& s, const Work& work,
                                   const SvdvalsOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto values = call.template out<Ranks::vector, RealOfView<A>>(s);
  call.require(values.rows == matrix.shorter_side(),
               "shoal: svdvals: s must have min(m, n) entries");
  return dense::svd(call.worker, matrix, {}, values, {},
                    call.workspace(work, workspace_size::svdvals(matrix.rows, matrix.cols),
                                   "shoal: svdvals: the workspace is too small"));
}

}  // namespace shoal::team
