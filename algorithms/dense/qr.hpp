#pragma once

#include <shoal/algorithms/dense/householder.hpp>
#include <shoal/algorithms/dense/scaling.hpp>
#include <shoal/core/apply_q.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

/// Replaces A with R and the reflectors, as LAPACK's geqrf does. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int qr_compact(const Worker& worker, const Matrix<T>& a, const Matrix<T>& tau) {
  const Scaling scaling = bring_into_range<Arithmetic::sums>(worker, a);
  if (!scaling.finite) {
    fill_with_nan(worker, a);
    fill_with_nan(worker, tau);
    return info_not_finite;
  }
  for (Index k = 0; k < tau.rows; ++k) eliminate_first_column(worker, a.from(k, k), tau[k]);
  worker.sync();
  scale(worker, a.transposed(), scaling.exponent, Part::lower);  // R only: v has no scale.
  return 0;
}

SHOAL_INLINE constexpr Index qr_workspace(Index m, Index n) { return smaller(m, n); }

/// A = Q·R, thin or full as Q's shape says. Leaves the compact form in A. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int qr(const Worker& worker, const Matrix<T>& a, const Matrix<T>& q,
                       const Matrix<T>& r, T* work) {
  const Matrix<T> tau = columns_at(work, a.shorter_side());
  const int info = qr_compact(worker, a, tau);
  if (info != 0) {
    fill_with_nan(worker, q);
    fill_with_nan(worker, r);
    return info;
  }
  for_each_entry(worker, r, [&](Index i, Index j) { r(i, j) = i <= j ? a(i, j) : T(0); });
  form_q(worker, a.read_only(), tau.read_only(), q);
  return 0;
}

/// X = Q·X, or as `product` says, with Q in compact form.
template <class Worker, class T>
KOKKOS_FUNCTION void apply_q(const Worker& worker, Matrix<const T> reflectors,
                             const Matrix<const T>& tau, QProduct product, const Matrix<T>& x) {
  const Scaling scaling = bring_into_range<Arithmetic::sums>(worker, x);
  reflectors.conjugated ^= product.conjugated;
  for (Index step = 0; step < tau.rows; ++step) {
    const Index k = product.adjoint ? step : tau.rows - 1 - step;
    const T own_tau = tau.value(k, 0);
    reflect(worker, reflectors.from(k, k).column(0),
            product.adjoint != product.conjugated ? conjugate(own_tau) : own_tau, x.from(k, 0));
  }
  scale(worker, x, scaling.exponent);
}

}  // namespace shoal::detail::dense
