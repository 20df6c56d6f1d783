// Reflectors H = I − tau·v·vᴴ, in LAPACK's form: v[0] is one, and is neither stored nor read.
#pragma once

#include <shoal/algorithms/dense/entries.hpp>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::dense {

/// Finds the H for which Hᴴ·x has one real entry and then zeros. That entry replaces x[0], and the
/// rest of v replaces the rest of x. Returns tau.
template <class Worker, class T>
KOKKOS_FUNCTION T make_reflector(const Worker& worker, const Matrix<T>& x) {
  using Real = RealOf<T>;
  const int n = static_cast<int>(x.rows);
  const T head = x[0];
  const Real largest_below =
      worker.template fold_lanes<Largest<Real>>(1, n, [&](int i) { return magnitude(x[i]); });
  // Even a column of subnormal numbers must give an orthogonal H.
  const Real scale = scale_for_squares(larger(largest_below, magnitude(head)));
  const Real squares_below = worker.template fold_lanes<Sum<Real>>(
      1, n, [&](int i) { return squared_modulus(x[i] * scale); });
  worker.sync();
  if (largest_below == 0 && imaginary_part(head) == 0) return T(0);

  const T alpha = head * scale;
  const Real beta =
      -std::copysign(square_root(squared_modulus(alpha) + squares_below), real_part(alpha));
  const T inverse = reciprocal(alpha - T(beta));
  worker.for_all(0, n, [&](int i) { x[i] = i == 0 ? T(beta / scale) : x[i] * scale * inverse; });
  worker.sync();
  return (T(beta) - alpha) * (1 / beta);
}

/// C = (I − tau·v·vᴴ)·C
template <class Worker, class T>
KOKKOS_FUNCTION void reflect(const Worker& worker, const Matrix<const T>& v, T tau,
                             const Matrix<T>& c) {
  if (tau == T(0)) return;
  const int m = static_cast<int>(c.rows);
  const auto v_entry = [&](int i) { return i == 0 ? T(1) : v.value(i, 0); };
  worker.for_threads(Index{0}, c.cols, [&](Index j) {
    const T amount = tau * worker.template fold_lanes<Sum<T>>(
                               0, m, [&](int i) { return conjugate(v_entry(i)) * c(i, j); });
    worker.for_lanes(0, m, [&](int i) { subtract_product(c(i, j), v_entry(i), amount); });
  });
  worker.sync();
}

/// Zeroes the first column below its head, keeps v there, and applies Hᴴ to the other columns.
/// Stores tau.
template <class Worker, class T>
KOKKOS_FUNCTION void eliminate_first_column(const Worker& worker, const Matrix<T>& a, T& tau) {
  const T found = make_reflector(worker, a.column(0));
  reflect(worker, a.column(0).read_only(), conjugate(found), a.from(0, 1));
  worker.once([&] { tau = found; });
}

/// Writes the leading columns of H₀·H₁·…, where column k of `reflectors` holds v from row k down.
/// The first `skip` rows and columns of Q are the identity's, and the reflectors act on the rest.
template <class Worker, class T>
KOKKOS_FUNCTION void form_q(const Worker& worker, const Matrix<const T>& reflectors,
                            const Matrix<const T>& tau, const Matrix<T>& q, Index skip = 0) {
  if (q.cols == 0) return;
  set_identity(worker, q);
  // Last first: each then meets only the columns from its own on.
  for (Index k = tau.rows - 1; k >= 0; --k) {
    reflect(worker, reflectors.from(k, k).column(0), tau[k], q.from(k + skip, k + skip));
  }
}

}  // namespace shoal::detail::dense
