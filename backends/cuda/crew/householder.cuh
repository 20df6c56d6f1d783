// A crew's work with reflectors. The current one's v is a vector of its own in shared memory, with
// its leading one. Each function ends with the crew synchronised.
#pragma once

#include <shoal/backends/cuda/crew/columns.cuh>
#include <shoal/backends/cuda/thread/reflector.cuh>
#include <shoal/backends/cuda/thread/size_key.cuh>

namespace shoal::detail::cuda {

/// Finds the reflector of the first column, and writes its v.
template <class T>
SHOAL_DEVICE Reflector<T> make_reflector(const Crew& crew, const StridedMatrix<T>& a, T* v) {
  using Real = RealOf<T>;
  const Crew warp = crew.in_warp();
  const auto squares_below = [&](Real scale) {
    Real sum = 0;
    warp.for_own(1, a.rows, [&](int i) { sum += squared_modulus(a(i, 0) * scale); });
    return warp.sum(sum);
  };

  const T head = a(0, 0);
  Real scale = 1;
  Real below = squares_below(1);
  const bool needs_scaling = !is_safe_sum_of_squares(below + squared_modulus(head));
  if (Warp::anyone(needs_scaling)) {
    int key = 0;
    warp.for_own(0, a.rows, [&](int i) { key = larger(key, size_key(a(i, 0))); });
    const Real normaliser = SizeKey<Real>{warp.largest(key)}.normaliser();
    const Real scaled_below = squares_below(normaliser);
    if (needs_scaling) {
      scale = normaliser;
      below = scaled_below;
    }
  }

  Reflector<T> reflector(head * scale, below);
  if (needs_scaling) reflector.beta /= scale;
  crew.for_own(0, a.rows, [&](int i) {
    write_entry(v + i, i == 0 ? T(1) : a(i, 0) * scale * reflector.to_v);
  });
  crew.sync();
  return reflector;
}

/// Leaves `beta` and the rest of v in the first column. The caller synchronises.
template <class T>
SHOAL_DEVICE void keep_reflector(const Crew& crew, const Reflector<T>& reflector, const T* v,
                                 const StridedMatrix<T>& a) {
  crew.for_own(0, a.rows,
               [&](int i) { a.set(i, 0, i == 0 ? T(reflector.beta) : read_entry(v + i)); });
}

/// C = (I − tau·v·vᴴ)·C
template <class T>
SHOAL_DEVICE void reflect(const Crew& crew, const T* v, T tau, const StridedMatrix<T>& c) {
  for_own_columns(crew, c, [&]<int Width>(const OwnColumns<T, Width>& columns) {
    T amounts[1][Width];
    columns.project(crew, v, amounts[0]);
    SHOAL_UNROLL
    for (T& amount : amounts[0]) amount = tau * amount;
    columns.subtract({v}, amounts);
  });
  crew.sync();
}

/// Zeroes the first column below its head, keeps v there, and applies Hᴴ to the other columns.
template <class T>
SHOAL_DEVICE Reflector<T> eliminate_first_column(const Crew& crew, const StridedMatrix<T>& a, T* v,
                                                 T* tau) {
  const Reflector<T> reflector = make_reflector(crew, a, v);
  keep_reflector(crew, reflector, v, a);
  if (crew.rank == 0) write_entry(tau, reflector.tau);
  reflect(crew, v, conjugate(reflector.tau), a.from(0, 1));
  return reflector;
}

/// Writes the leading columns of H₀·H₁·…, where column k of `reflectors` holds v from row k down.
/// Q may lie over them, or a column to their right.
template <class T>
SHOAL_DEVICE void form_q(const Crew& crew, const StridedMatrix<T>& reflectors, const T* tau,
                         const StridedMatrix<T>& q, T* v) {
  const StridedMatrix<T> rest = q.from(reflectors.cols, reflectors.cols);
  crew.for_own_entries(rest.rows, rest.cols,
                       [&](int i, int j) { rest.set(i, j, T(i == j ? 1 : 0)); });
  // Last first: each then meets only the columns from its own on.
#pragma unroll 1
  for (int k = reflectors.cols - 1; k >= 0; --k) {
    const T own_tau = read_entry(tau + k);
    crew.for_own(k, q.rows, [&](int i) {
      const T entry = i == k ? T(1) : reflectors(i, k);
      write_entry(v + i - k, entry);
      q.set(i, k, T(i == k ? 1 : 0) - own_tau * entry);
    });
    crew.for_own(k + 1, q.cols, [&](int j) { q.set(k, j, T(0)); });
    crew.sync();
    reflect(crew, v, own_tau, q.from(k, k + 1));
  }
}

/// The same for a square Q whose first row and column are the identity's. Its reflectors start
/// below the diagonal of `a`, which it may replace.
template <class T>
SHOAL_DEVICE void form_bordered_q(const Crew& crew, const StridedMatrix<T>& a, const T* tau,
                                  const StridedMatrix<T>& q, T* v) {
  form_q(crew, a.from(1, 0).resized(q.rows - 1, q.rows - 1), tau, q.from(1, 1), v);
  crew.for_own(0, q.rows, [&](int i) {
    q.set(i, 0, T(i == 0 ? 1 : 0));
    if (i > 0) q.set(0, i, T(0));
  });
  crew.sync();
}

}  // namespace shoal::detail::cuda
