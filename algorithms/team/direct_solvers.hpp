// Cholesky and LU inside a kernel. Those that factor return `info`, as the batched calls give it.
#pragma once

#include <shoal/algorithms/dense/cholesky.hpp>
#include <shoal/algorithms/dense/det.hpp>
#include <shoal/algorithms/dense/solve.hpp>
#include <shoal/algorithms/team/arguments.hpp>
#include <shoal/algorithms/team/workspace_size.hpp>
#include <shoal/core/cholesky.hpp>
#include <shoal/core/cholesky_solve.hpp>
#include <shoal/core/det.hpp>
#include <shoal/core/inv.hpp>
#include <shoal/core/lu.hpp>
#include <shoal/core/lu_solve.hpp>
#include <shoal/core/solve.hpp>
#include <shoal/core/solve_triangular.hpp>
#include <shoal/core/spd_solve.hpp>

namespace shoal::team {

/// Overwrites A's named triangle with its factor.
template <class Team, class A>
KOKKOS_INLINE_FUNCTION int cholesky(const Team& team, const A& a,
                                    const CholeskyOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  call.require(is_square(matrix), "shoal: cholesky: A must be square");
  // A = Uᴴ·U is Aᵀ = Uᵀ·(Uᵀ)ᴴ.
  return dense::cholesky(call.worker,
                         options.triangle == Triangle::upper ? matrix.transposed() : matrix);
}

/// Overwrites B with X.
template <class Team, class Factor, class B>
KOKKOS_INLINE_FUNCTION void cholesky_solve(const Team& team, const Factor& factor, const B& b,
                                           const CholeskySolveOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, factor);
  const auto matrix = call.in(factor);
  const auto x = call.template out<Ranks::either>(b);
  call.require(is_square(matrix) && x.rows == matrix.rows,
               "shoal: cholesky_solve: the matrix must be n x n, and B must have n rows");
  dense::cholesky_solve(call.worker, as_lower(matrix, options.triangle), x);
}

/// Overwrites A's named triangle with its factor, and B with X.
template <class Team, class A, class B>
KOKKOS_INLINE_FUNCTION int spd_solve(const Team& team, const A& a, const B& b,
                                     const SpdSolveOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto x = call.template out<Ranks::either>(b);
  call.require(is_square(matrix) && x.rows == matrix.rows,
               "shoal: spd_solve: the matrix must be n x n, and B must have n rows");
  const int info = team::cholesky(team, a, {.triangle = options.triangle});
  return dense::finish_spd_solve(call.worker, as_lower(matrix.read_only(), options.triangle), info,
                                 x);
}

/// Overwrites B with X.
template <class Team, class A, class B>
KOKKOS_INLINE_FUNCTION void solve_triangular(const Team& team, const A& a, const B& b,
                                             const SolveTriangularOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  // X·A = B is Aᵀ·Xᵀ = Bᵀ.
  const bool right = options.side == Side::right;
  const auto matrix = right ? call.in(a).transposed() : call.in(a);
  const auto x = solved_along_columns(call, b, options.side);
  call.require(is_square(matrix) && x.rows == matrix.rows,
               "shoal: solve_triangular: A must be n x n, and B must have n rows, or n columns for "
               "the right side");
  const bool lower = (options.triangle == Triangle::lower) != right;
  dense::solve_triangular(call.worker, matrix, lower ? Triangle::lower : Triangle::upper,
                          options.unit_diagonal, x);
}

/// Overwrites A with its factors.
template <class Team, class A, class Pivots>
KOKKOS_INLINE_FUNCTION int lu(const Team& team, const A& a, const Pivots& pivots,
                              const LuOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto rows = call.template out<Ranks::vector, int>(pivots);
  call.require(rows.rows == matrix.shorter_side(), "shoal: lu: pivots must have min(m, n) entries");
  return dense::lu(call.worker, matrix, rows);
}

/// Overwrites B with X.
template <class Team, class Factors, class Pivots, class B>
KOKKOS_INLINE_FUNCTION void lu_solve(const Team& team, const Factors& factors, const Pivots& pivots,
                                     const B& b, const LuSolveOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, factors);
  const auto matrix = call.in(factors);
  const auto rows = call.template in<Ranks::vector, int>(pivots);
  const auto x = call.template out<Ranks::either>(b);
  call.require(is_square(matrix) && x.rows == matrix.rows,
               "shoal: lu_solve: the matrix must be n x n, and B must have n rows");
  call.require(rows.rows == matrix.rows, "shoal: lu_solve: pivots must have n entries");
  dense::lu_solve(call.worker, matrix, rows, options.op, x);
}

/// Destroys A, and overwrites B with X.
template <class Team, class A, class B>
KOKKOS_INLINE_FUNCTION int solve(const Team& team, const A& a, const B& b,
                                 const SolveOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto x = call.template out<Ranks::either>(b);
  call.require(is_square(matrix) && x.rows == matrix.rows,
               "shoal: solve: the matrix must be n x n, and B must have n rows");
  return dense::solve(call.worker, matrix, x);
}

/// Destroys A.
template <class Team, class A, class X, class Work>
KOKKOS_INLINE_FUNCTION int inv(const Team& team, const A& a, const X& x, const Work& work,
                               const InvOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  const auto inverse = call.out(x);
  call.require(is_square(matrix) && has_shape(inverse, matrix.rows, matrix.rows),
               "shoal: inv: A and X must both be n x n");
  return dense::inv(call.worker, matrix, inverse,
                    call.workspace(work, workspace_size::inv(matrix.rows),
                                   "shoal: inv: the workspace is too small"));
}

/// Destroys A. Every thread sets its own `determinant`.
template <class Team, class A>
KOKKOS_INLINE_FUNCTION int det(const Team& team, const A& a, typename A::value_type& determinant,
                               const DetOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  call.require(is_square(matrix), "shoal: det: A must be square");
  const auto found = dense::determinant(call.worker, matrix);
  determinant = call.result(found.number.value());
  return found.info;
}

/// Destroys A. Every thread sets its own `sign` and `logabsdet`.
template <class Team, class A>
KOKKOS_INLINE_FUNCTION int slogdet(const Team& team, const A& a, typename A::value_type& sign,
                                   detail::RealOfView<A>& logabsdet,
                                   const SlogdetOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto matrix = call.out(a);
  call.require(is_square(matrix), "shoal: slogdet: A must be square");
  const auto found = dense::determinant(call.worker, matrix);
  sign = call.result(found.number.sign());
  logabsdet = found.number.log_modulus();
  return found.info;
}

}  // namespace shoal::team
