// The Hermitian eigenproblem: Householder reduction to a real tridiagonal matrix, then implicit QR.
#pragma once

#include <shoal/algorithms/dense/householder.hpp>
#include <shoal/algorithms/dense/scaling.hpp>
#include <shoal/algorithms/dense/two_diagonals.hpp>
#include <shoal/core/info.hpp>

namespace shoal::detail::dense {

/// A = Q·T·Qᴴ. Leaves T on the diagonal and subdiagonal, and Q's reflectors below.
template <class Worker, class T>
KOKKOS_FUNCTION void tridiagonalise(const Worker& worker, const Matrix<T>& a,
                                    const Matrix<T>& tau) {
  for (Index k = 0; k < tau.rows; ++k) {
    const Matrix<T> below = a.from(k + 1, k);
    const T found = make_reflector(worker, below.column(0));
    const Matrix<T> rest = below.from(0, 1);
    reflect(worker, below.column(0).read_only(), conjugate(found), rest);
    // M·H is (Hᵀ·Mᵀ)ᵀ, and Hᵀ is the reflector of the conjugate of v.
    reflect(worker, below.column(0).read_only().conjugate_view(), found, rest.transposed());
    worker.once([&] { tau[k] = found; });
  }
  worker.sync();
}

/// One implicit QR step with Wilkinson's shift.
template <class Real>
KOKKOS_FUNCTION void chase_tridiagonal_bulge(const TwoDiagonals<Real>& t, ActiveBlock block,
                                             Rotation<Real>* rotations) {
  Real* const d = t.d;
  Real* const e = t.e;
  Real lead = d[block.first] - wilkinson_shift(d[block.last - 1], e[block.last - 1], d[block.last]);
  Real bulge = e[block.first];
  Real off_diagonal = e[block.first];
  for (int k = block.first; k < block.last; ++k) {
    const Rotation<Real> g = rotations[k] = rotate_onto_first(lead, bulge);
    if (k > block.first) e[k - 1] = lead;

    // Both sides of the 2×2 block at once. Its trace stays the same.
    const Real mixed = (d[k + 1] - d[k]) * g.s + 2 * g.c * off_diagonal;
    d[k] += g.s * mixed;
    d[k + 1] -= g.s * mixed;
    lead = g.c * mixed - off_diagonal;
    if (k + 1 < block.last) {
      bulge = g.s * e[k + 1];
      off_diagonal = g.c * e[k + 1];
    }
  }
  e[block.last - 1] = lead;
}

/// Leaves the eigenvalues in d, and multiplies `vectors` by the eigenvectors. False if it gives up.
template <class Worker, class T>
KOKKOS_FUNCTION bool diagonalise_tridiagonal(const Worker& worker, const TwoDiagonals<RealOf<T>>& t,
                                             const Matrix<T>& vectors,
                                             Rotation<RealOf<T>>* rotations) {
  const RealOf<T> negligible = t.negligible_size(worker);
  ActiveBlock block{0, t.n - 1};
  for (int sweep = 0; sweep <= max_sweeps_per_value * t.n; ++sweep) {
    block = t.active_block(block.last, negligible);
    worker.sync();
    if (block.first == block.last) return true;
    worker.once([&] { chase_tridiagonal_bulge(t, block, rotations); });
    worker.sync();
    rotate_neighbours(worker, rotations, block, vectors);
  }
  worker.sync();
  return false;
}

SHOAL_INLINE constexpr Index eigh_workspace(Index n) { return 5 * n; }

/// The eigenvalues of A·2^−exponent, ascending, at the start of the workspace, with the exponent in
/// the result. Reads A's lower triangle, and destroys all of A. V may have no columns.
template <class Worker, class T>
SHOAL_NOINLINE KOKKOS_FUNCTION Factored scaled_eigh(const Worker& worker, Matrix<T> a, Matrix<T> v,
                                                    T* work) {
  using Real = RealOf<T>;
  const int n = static_cast<int>(a.rows);
  if (n == 0) return {0, 0};
  Real* const reals = reinterpret_cast<Real*>(work);
  const TwoDiagonals<Real> t{reals, reals + n, n};
  auto* const rotations = reinterpret_cast<Rotation<Real>*>(reals + 2 * n);
  const Matrix<T> tau = columns_at(work + 4 * n, n - 1);

  mirror_lower_triangle(worker, a);
  const Scaling scaling = bring_into_range<Arithmetic::squares>(worker, a);
  if (!scaling.finite) return {info_not_finite, 0};

  tridiagonalise(worker, a, tau);
  worker.for_all(0, n, [&](int i) {
    t.d[i] = real_part(a(i, i));
    if (i + 1 < n) t.e[i] = real_part(a(i + 1, i));
  });
  worker.sync();
  form_q(worker, a.from(1, 0).read_only(), tau.read_only(), v, 1);

  if (!diagonalise_tridiagonal(worker, t, v, rotations)) return {info_no_convergence, 0};
  sort_values(worker, t.d, n, false, v, Matrix<T>{});
  return {0, scaling.exponent};
}

/// A = V·diag(w)·Vᴴ, or NaN. Otherwise as scaled_eigh. Returns `info`.
template <class Worker, class T>
KOKKOS_FUNCTION int eigh(const Worker& worker, const Matrix<T>& a, const Matrix<RealOf<T>>& w,
                         const Matrix<T>& v, T* work) {
  const Factored factored = scaled_eigh(worker, a, v, work);
  write_values(worker, factored, work, w);
  if (factored.info != 0) fill_with_nan(worker, v);
  return factored.info;
}

}  // namespace shoal::detail::dense
