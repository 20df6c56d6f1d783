// Householder reductions to two real diagonals. Each ends with the crew synchronised.
#pragma once

#include <shoal/backends/cuda/crew/householder.cuh>
#include <shoal/backends/cuda/thread/two_diagonals.cuh>

namespace shoal::detail::cuda {

/// A = Hᴴ·A·H for a Hermitian A, of which both triangles are kept. `p` is a vector to work in.
template <class T>
SHOAL_DEVICE void reflect_both_sides(const Crew& crew, const T* v, T tau, const StridedMatrix<T>& a,
                                     T* p) {
  for_own_columns(crew, a, [&]<int Width>(const OwnColumns<T, Width>& columns) {
    T products[Width];
    columns.project(crew, v, products);
    if (!columns.has_first_row()) return;
    SHOAL_UNROLL
    for (int c = 0; c < Width; ++c) write_entry(p + columns.index(c), tau * conjugate(products[c]));
  });
  crew.sync();

  // With p = tau·A·v, the result is A − v·pᴴ − p·vᴴ + overlap·v·vᴴ.
  RealOf<T> overlap = 0;
  crew.in_warp().for_own(0, a.rows, [&](int i) {
    overlap += real_part(tau * conjugate(read_entry(p + i)) * read_entry(v + i));
  });
  overlap = crew.sum(overlap);
  for_own_columns(crew, a, [&]<int Width>(const OwnColumns<T, Width>& columns) {
    if (!columns.exist()) return;
    T amounts[2][Width];
    SHOAL_UNROLL
    for (int c = 0; c < Width; ++c) {
      amounts[1][c] = conjugate(read_entry(v + columns.index(c)));
      amounts[0][c] = conjugate(read_entry(p + columns.index(c))) - amounts[1][c] * overlap;
    }
    columns.subtract({v, p}, amounts);
  });
  crew.sync();
}

/// A = Q·T·Qᴴ. Leaves T in `links`, and Q's reflectors below A's diagonal.
template <class T>
SHOAL_DEVICE void tridiagonalise(const Crew& crew, const StridedMatrix<T>& a,
                                 Link<RealOf<T>>* links, T* tau, T* v, T* p) {
  const int last = a.rows - 1;
#pragma unroll 1
  for (int k = 0; k < last; ++k) {
    const StridedMatrix<T> below = a.from(k + 1, k);
    const Reflector<T> reflector = make_reflector(crew, below, v);
    keep_reflector(crew, reflector, v, below);
    if (crew.rank == 0) {
      write_entry(tau + k, reflector.tau);
      links[k] = {real_part(a(k, k)), reflector.beta};
    }
    reflect_both_sides(crew, v, reflector.tau, below.from(0, 1), p);
  }
  if (crew.rank == 0) links[last] = {real_part(a(last, last)), 0};
  crew.sync();
}

/// A = U·B·Vᵀ for an A no wider than tall. The transpose, where an adjoint is usual, lets both
/// sides use the same reflectors. Leaves B in `links`, and the reflectors on either side of it in
/// A.
template <class T>
SHOAL_DEVICE void bidiagonalise(const Crew& crew, const StridedMatrix<T>& a, Link<RealOf<T>>* links,
                                T* left_tau, T* right_tau, T* v) {
  StridedMatrix<T> rest = a;
#pragma unroll 1
  for (int step = 0; step < 2 * a.cols - 1; ++step) {
    eliminate_first_column(crew, rest, v, (step % 2 == 0 ? left_tau : right_tau) + step / 2);
    rest = rest.from(0, 1).transposed();
  }
  crew.for_own(0, a.cols, [&](int k) {
    links[k] = {real_part(a(k, k)), k + 1 < a.cols ? real_part(a(k, k + 1)) : 0};
  });
  crew.sync();
}

}  // namespace shoal::detail::cuda
