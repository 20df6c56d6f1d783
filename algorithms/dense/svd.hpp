// The singular value decomposition: Householder reduction to a real bidiagonal matrix, then
// implicit QR. U and V are products of reflectors and rotations, so they are unitary whatever the
// rank.
#pragma once

#include <shoal/algorithms/dense/bidiagonal.hpp>
#include <shoal/algorithms/dense/householder.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

SHOAL_INLINE constexpr Index svd_workspace(Index m, Index n) { return 8 * smaller(m, n); }

/// A = U·diag(s)·Vᵀ for a finite A in range, no wider than tall. The transpose, where an adjoint is
/// usual, lets both sides use the same reflectors. False if it gives up.
template <class Worker, class T>
KOKKOS_FUNCTION bool tall_svd(const Worker& worker, const Matrix<T>& a, const Matrix<T>& u,
                              const Matrix<T>& v, T* work) {
  using Real = RealOf<T>;
  const int n = static_cast<int>(a.cols);
  Real* const reals = reinterpret_cast<Real*>(work);
  const TwoDiagonals<Real> b{reals, reals + n, n};
  auto* const rotations = reinterpret_cast<Rotation<Real>*>(reals + 2 * n);
  const Matrix<T> left_tau = columns_at(work + 6 * n, n);
  const Matrix<T> right_tau = columns_at(work + 7 * n, larger(n - 1, 0));

  for (int k = 0; k < n; ++k) {
    eliminate_first_column(worker, a.from(k, k), left_tau[k]);
    if (k + 1 < n) eliminate_first_column(worker, a.from(k, k + 1).transposed(), right_tau[k]);
  }
  worker.for_all(0, n, [&](int i) {
    b.d[i] = real_part(a(i, i));
    if (i + 1 < n) b.e[i] = real_part(a(i, i + 1));
  });
  worker.sync();
  form_q(worker, a.read_only(), left_tau.read_only(), u);
  if (n == 0) return true;
  form_q(worker, a.from(0, 1).transposed().read_only(), right_tau.read_only(), v, 1);

  if (!diagonalise_bidiagonal(worker, b, u, v, {rotations, rotations + n})) return false;
  for_each_entry(worker, v, [&](Index i, Index j) {
    if (b.d[j] < 0) v(i, j) = -v(i, j);
  });
  worker.for_all(0, n, [&](int i) { b.d[i] = magnitude(b.d[i]); });
  worker.sync();
  sort_values(worker, b.d, n, true, u, v);
  return true;
}

/// The singular values of A·2^−exponent, descending, at the start of the workspace, with the
/// exponent in the result. Destroys A. U and Vh are thin, full, or both empty.
template <class Worker, class T>
SHOAL_NOINLINE KOKKOS_FUNCTION Factored scaled_svd(const Worker& worker, Matrix<T> a, Matrix<T> u,
                                                   Matrix<T> vh, T* work) {
  const Scaling scaling = bring_into_range<Arithmetic::squares>(worker, a);
  if (!scaling.finite) return {info_not_finite, 0};
  const bool wide = a.rows < a.cols;
  const bool converged = tall_svd(worker, wide ? a.transposed() : a, wide ? vh.transposed() : u,
                                  wide ? u : vh.transposed(), work);
  return {converged ? 0 : info_no_convergence, scaling.exponent};
}

/// A = U·diag(s)·Vh, or NaN. Otherwise as scaled_svd. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int svd(const Worker& worker, const Matrix<T>& a, const Matrix<T>& u,
                        const Matrix<RealOf<T>>& s, const Matrix<T>& vh, T* work) {
  const Factored factored = scaled_svd(worker, a, u, vh, work);
  write_values(worker, factored, work, s);
  if (factored.info != 0) {
    fill_with_nan(worker, u);
    fill_with_nan(worker, vh);
  }
  return factored.info;
}

}  // namespace shoal::detail::dense
