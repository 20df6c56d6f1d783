// Products, reductions and copies inside a kernel. They overwrite nothing but their output.
#pragma once

#include <shoal/algorithms/dense/dot.hpp>
#include <shoal/algorithms/dense/gemm.hpp>
#include <shoal/algorithms/dense/norm.hpp>
#include <shoal/algorithms/dense/trace.hpp>
#include <shoal/algorithms/team/arguments.hpp>
#include <shoal/core/copy.hpp>
#include <shoal/core/dot.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/gemv.hpp>
#include <shoal/core/gram.hpp>
#include <shoal/core/norm.hpp>
#include <shoal/core/outer.hpp>
#include <shoal/core/trace.hpp>

namespace shoal::detail {

template <class Call, class Options, class T>
SHOAL_INLINE void multiply(const Call& call, const Options& options, const Matrix<const T>& a,
                           const Matrix<const T>& b, const Matrix<T>& c, const char* complaint) {
  call.require(a.cols == b.rows && has_shape(c, a.rows, b.cols), complaint);
  call.require(fits_scalar<T>(options.alpha) && fits_scalar<T>(options.beta),
               "shoal: alpha or beta has an imaginary part, but the matrices are real");
  dense::gemm(call.worker,
              dense::Product<T>{to_scalar<T>(options.alpha), a, b, to_scalar<T>(options.beta), c});
  if constexpr (requires { options.activation; }) {
    if (options.activation == Activation::none) return;
    call.require(!is_complex<T>,
                 "shoal: an activation needs real numbers, but the matrices are complex");
    dense::for_each_entry(
        call.worker, c, [&](Index i, Index j) { c(i, j) = activate(options.activation, c(i, j)); });
  }
}

}  // namespace shoal::detail

namespace shoal::team {

/// C = activation(alpha·A·B + beta·C)
template <class Team, class A, class B, class C>
KOKKOS_INLINE_FUNCTION void gemm(const Team& team, const A& a, const B& b, const C& c,
                                 const GemmOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  multiply(call, options, call.in(a), call.in(b), call.out(c),
           "shoal: gemm: A must be m x k, B k x n and C m x n");
}

/// y = activation(alpha·A·x + beta·y)
template <class Team, class A, class X, class Y>
KOKKOS_INLINE_FUNCTION void gemv(const Team& team, const A& a, const X& x, const Y& y,
                                 const GemvOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  multiply(call, options, call.in(a), call.template in<Ranks::vector>(x),
           call.template out<Ranks::vector>(y),
           "shoal: gemv: A must be m x n, x of length n and y of length m");
}

/// A = alpha·x·yᵀ + beta·A
template <class Team, class X, class Y, class A>
KOKKOS_INLINE_FUNCTION void outer(const Team& team, const X& x, const Y& y, const A& a,
                                  const OuterOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, x);
  const auto row =
      with_op(options.conjugate ? Op::adjoint : Op::transpose, call.template in<Ranks::vector>(y));
  multiply(call, options, call.template in<Ranks::vector>(x), row, call.out(a),
           "shoal: outer: x must be of length m, y of length n and A m x n");
}

/// G = Aᴴ·A or A·Aᴴ, exactly Hermitian.
template <class Team, class A, class G>
KOKKOS_INLINE_FUNCTION void gram(const Team& team, const A& a, const G& g,
                                 const GramOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  const auto right = options.of == GramOf::columns ? call.in(a) : call.in(a).adjoint();
  multiply(call, GemmOptions(), right.adjoint(), right, call.out(g),
           "shoal: gram: G must have a row and a column for each vector of A");
  dense::mirror_lower_triangle(call.worker, call.out(g));
}

/// Σ x[i]·y[i]
template <class Team, class X, class Y>
KOKKOS_INLINE_FUNCTION auto dot(const Team& team, const X& x, const Y& y,
                                const DotOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, x);
  const auto left = call.template in<Ranks::vector>(x);
  const auto right = call.template in<Ranks::vector>(y);
  call.require(left.rows == right.rows, "shoal: dot: x and y must have the same length");
  return call.result(dense::dot(call.worker, left, right));
}

/// xᴴ·y
template <class Team, class X, class Y>
KOKKOS_INLINE_FUNCTION auto vdot(const Team& team, const X& x, const Y& y,
                                 const VdotOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, x);
  const auto left = call.template in<Ranks::vector>(x);
  const auto right = call.template in<Ranks::vector>(y);
  call.require(left.rows == right.rows, "shoal: vdot: x and y must have the same length");
  return call.result(dense::dot(call.worker, left.conjugate_view(), right));
}

/// The sum of the diagonal.
template <class Team, class A>
KOKKOS_INLINE_FUNCTION auto trace(const Team& team, const A& a,
                                  const TraceOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, a);
  return call.result(dense::trace(call.worker, call.in(a)));
}

/// The norm of a vector or a matrix.
template <class Team, class A>
KOKKOS_INLINE_FUNCTION auto norm(const Team& team, const A& a, const NormOptions& options = {}) {
  using namespace detail;
  const InKernel call(team, a);
  call.require(static_cast<int>(A::rank) == 1 || options.kind != Norm::two,
               "shoal: norm: for the 2-norm of a matrix, use svdvals");
  return dense::norm(call.worker, call.template in<Ranks::either>(a), options.kind);
}

/// Between two vectors or matrices of one shape.
template <class Team, class From, class To>
KOKKOS_INLINE_FUNCTION void copy(const Team& team, const From& from, const To& to,
                                 const CopyOptions& /*options*/ = {}) {
  using namespace detail;
  const InKernel call(team, from);
  const auto source = call.template in<Ranks::either>(from);
  const auto destination = call.template out<Ranks::either>(to);
  call.require(has_shape(destination, source.rows, source.cols),
               "shoal: copy: the shapes must be the same");
  dense::copy(call.worker, source, destination);
}

}  // namespace shoal::team
