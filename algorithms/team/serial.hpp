// The functions of shoal::team for one thread, with the same arguments after the first.
#pragma once

#include <shoal/algorithms/team/direct_solvers.hpp>
#include <shoal/algorithms/team/orthogonal.hpp>
#include <shoal/algorithms/team/products.hpp>

namespace shoal::serial {

using team::adjoint;
using team::transpose;

template <class A, class B, class C>
KOKKOS_INLINE_FUNCTION void gemm(const A& a, const B& b, const C& c,
                                 const GemmOptions& options = {}) {
  team::gemm(detail::OneThread(), a, b, c, options);
}

template <class A, class X, class Y>
KOKKOS_INLINE_FUNCTION void gemv(const A& a, const X& x, const Y& y,
                                 const GemvOptions& options = {}) {
  team::gemv(detail::OneThread(), a, x, y, options);
}

template <class X, class Y, class A>
KOKKOS_INLINE_FUNCTION void outer(const X& x, const Y& y, const A& a,
                                  const OuterOptions& options = {}) {
  team::outer(detail::OneThread(), x, y, a, options);
}

template <class A, class G>
KOKKOS_INLINE_FUNCTION void gram(const A& a, const G& g, const GramOptions& options = {}) {
  team::gram(detail::OneThread(), a, g, options);
}

template <class X, class Y>
KOKKOS_INLINE_FUNCTION auto dot(const X& x, const Y& y, const DotOptions& options = {}) {
  return team::dot(detail::OneThread(), x, y, options);
}

template <class X, class Y>
KOKKOS_INLINE_FUNCTION auto vdot(const X& x, const Y& y, const VdotOptions& options = {}) {
  return team::vdot(detail::OneThread(), x, y, options);
}

template <class A>
KOKKOS_INLINE_FUNCTION auto trace(const A& a, const TraceOptions& options = {}) {
  return team::trace(detail::OneThread(), a, options);
}

template <class A>
KOKKOS_INLINE_FUNCTION auto norm(const A& a, const NormOptions& options = {}) {
  return team::norm(detail::OneThread(), a, options);
}

template <class From, class To>
KOKKOS_INLINE_FUNCTION void copy(const From& from, const To& to, const CopyOptions& options = {}) {
  team::copy(detail::OneThread(), from, to, options);
}

template <class A>
KOKKOS_INLINE_FUNCTION int cholesky(const A& a, const CholeskyOptions& options = {}) {
  return team::cholesky(detail::OneThread(), a, options);
}

template <class Factor, class B>
KOKKOS_INLINE_FUNCTION void cholesky_solve(const Factor& factor, const B& b,
                                           const CholeskySolveOptions& options = {}) {
  team::cholesky_solve(detail::OneThread(), factor, b, options);
}

template <class A, class B>
KOKKOS_INLINE_FUNCTION int spd_solve(const A& a, const B& b, const SpdSolveOptions& options = {}) {
  return team::spd_solve(detail::OneThread(), a, b, options);
}

template <class A, class B>
KOKKOS_INLINE_FUNCTION void solve_triangular(const A& a, const B& b,
                                             const SolveTriangularOptions& options = {}) {
  team::solve_triangular(detail::OneThread(), a, b, options);
}

template <class A, class Pivots>
KOKKOS_INLINE_FUNCTION int lu(const A& a, const Pivots& pivots, const LuOptions& options = {}) {
  return team::lu(detail::OneThread(), a, pivots, options);
}

template <class Factors, class Pivots, class B>
KOKKOS_INLINE_FUNCTION void lu_solve(const Factors& factors, const Pivots& pivots, const B& b,
                                     const LuSolveOptions& options = {}) {
  team::lu_solve(detail::OneThread(), factors, pivots, b, options);
}

template <class A, class B>
KOKKOS_INLINE_FUNCTION int solve(const A& a, const B& b, const SolveOptions& options = {}) {
  return team::solve(detail::OneThread(), a, b, options);
}

template <class A, class X, class Work>
KOKKOS_INLINE_FUNCTION int inv(const A& a, const X& x, const Work& work,
                               const InvOptions& options = {}) {
  return team::inv(detail::OneThread(), a, x, work, options);
}

template <class A>
KOKKOS_INLINE_FUNCTION int det(const A& a, typename A::value_type& determinant,
                               const DetOptions& options = {}) {
  return team::det(detail::OneThread(), a, determinant, options);
}

template <class A>
KOKKOS_INLINE_FUNCTION int slogdet(const A& a, typename A::value_type& sign,
                                   detail::RealOfView<A>& logabsdet,
                                   const SlogdetOptions& options = {}) {
  return team::slogdet(detail::OneThread(), a, sign, logabsdet, options);
}

template <class A, class Tau>
KOKKOS_INLINE_FUNCTION int qr_compact(const A& a, const Tau& tau,
                                      const QrCompactOptions& options = {}) {
  return team::qr_compact(detail::OneThread(), a, tau, options);
}

template <class A, class Q, class R, class Work>
KOKKOS_INLINE_FUNCTION int qr(const A& a, const Q& q, const R& r, const Work& work,
                              const QrOptions& options = {}) {
  return team::qr(detail::OneThread(), a, q, r, work, options);
}

template <class Factors, class Tau, class B>
KOKKOS_INLINE_FUNCTION void apply_q(const Factors& factors, const Tau& tau, const B& b,
                                    const ApplyQOptions& options = {}) {
  team::apply_q(detail::OneThread(), factors, tau, b, options);
}

template <class A, class B, class X, class Work>
KOKKOS_INLINE_FUNCTION int lstsq(const A& a, const B& b, const X& x, int& rank, const Work& work,
                                 const LstsqOptions& options = {}) {
  return team::lstsq(detail::OneThread(), a, b, x, rank, work, options);
}

template <class A, class X, class Work>
KOKKOS_INLINE_FUNCTION int pinv(const A& a, const X& x, const Work& work,
                                const PinvOptions& options = {}) {
  return team::pinv(detail::OneThread(), a, x, work, options);
}

template <class A, class Work>
KOKKOS_INLINE_FUNCTION int matrix_rank(const A& a, int& rank, const Work& work,
                                       const MatrixRankOptions& options = {}) {
  return team::matrix_rank(detail::OneThread(), a, rank, work, options);
}

template <class A, class Work>
KOKKOS_INLINE_FUNCTION int cond(const A& a, detail::RealOfView<A>& number, const Work& work,
                                const CondOptions& options = {}) {
  return team::cond(detail::OneThread(), a, number, work, options);
}

template <class A, class W, class V, class Work>
KOKKOS_INLINE_FUNCTION int eigh(const A& a, const W& w, const V& v, const Work& work,
                                const EighOptions& options = {}) {
  return team::eigh(detail::OneThread(), a, w, v, work, options);
}

template <class A, class W, class Work>
KOKKOS_INLINE_FUNCTION int eigvalsh(const A& a, const W& w, const Work& work,
                                    const EigvalshOptions& options = {}) {
  return team::eigvalsh(detail::OneThread(), a, w, work, options);
}

template <class A, class U, class S, class Vh, class Work>
KOKKOS_INLINE_FUNCTION int svd(const A& a, const U& u, const S& s, const Vh& vh, const Work& work,
                               const SvdOptions& options = {}) {
  return team::svd(detail::OneThread(), a, u, s, vh, work, options);
}

template <class A, class S, class Work>
KOKKOS_INLINE_FUNCTION int svdvals(const A& a, const S& s, const Work& work,
                                   const SvdvalsOptions& options = {}) {
  return team::svdvals(detail::OneThread(), a, s, work, options);
}

}  // namespace shoal::serial
