// One thread's work with the pseudo-inverse of an upper bidiagonal matrix B.
#pragma once

#include <shoal/backends/cuda/thread/strided_matrix.cuh>
#include <shoal/backends/cuda/thread/two_diagonals.cuh>

namespace shoal::detail::cuda {

/// Whether the Frobenius norms of B and its inverse prove that every singular value is well above
/// `cutoff(largest value)`, and above rounding errors.
template <class Real, class Cutoff>
SHOAL_DEVICE bool has_clearly_full_rank(const Link<Real>* links, int n, const Cutoff& cutoff) {
  Real squares = 0;
  Real squares_of_inverse = 0;
  Real from_column_before = 0;
#pragma unroll 1
  for (int k = 0; k < n; ++k) {
    const Link<Real> link = links[k];
    const Real of_column = (1 + from_column_before) * reciprocal_in_range(link.d * link.d);
    from_column_before = of_column * link.e * link.e;
    squares += link.d * link.d + link.e * link.e;
    squares_of_inverse += of_column;
  }
  const Real norm = square_root(squares);
  const Real limit = 2 * larger(cutoff(norm), Limits<Real>::epsilon * norm);
  return limit * limit * squares_of_inverse < 1;  // False if it has left the range.
}

/// What became of the diagonal. Its inverses are held times 2^exponent, since a value that counts
/// can be too small to invert.
struct Inverted {
  int rank;
  int exponent;
};

/// For a B of full rank: replaces each `d` with its inverse.
template <class Real>
SHOAL_DEVICE Inverted invert_diagonal(Link<Real>* links, int n) {
#pragma unroll 1
  for (int k = 0; k < n; ++k) links[k].d = reciprocal_in_range(links[k].d);
  return {n, 0};
}

/// For a B that has been made diagonal: the same, with zero for the values that do not count.
template <class Real, class Cutoff>
SHOAL_DEVICE Inverted invert_values(Link<Real>* links, int n, const Cutoff& cutoff_for) {
  Real largest = 0;
#pragma unroll 1
  for (int k = 0; k < n; ++k) largest = larger(largest, magnitude(links[k].d));
  const Real cutoff = cutoff_for(largest);

  Inverted inverted{0, 0};
#pragma unroll 1
  for (int k = 0; k < n; ++k) {
    const Real value = magnitude(links[k].d);
    if (!(value > cutoff)) continue;
    ++inverted.rank;
    if (value * value < Limits<Real>::smallest_normal) {
      inverted.exponent = -Limits<Real>::max_exponent / 2;
    }
  }
#pragma unroll 1
  for (int k = 0; k < n; ++k) {
    const Real d = links[k].d;
    links[k] = {magnitude(d) > cutoff ? 1 / times_power_of_two(d, -inverted.exponent) : 0, 0};
  }
  return inverted;
}

/// Multiplies the first column of C by B⁺ or its transpose, once the diagonal has been inverted.
template <class T>
SHOAL_DEVICE void substitute_bidiagonal(const Link<RealOf<T>>* links, bool transposed,
                                        const StridedMatrix<T>& c) {
  T solved(0);
#pragma unroll 1
  for (int step = 0; step < c.rows; ++step) {
    const int k = transposed ? step : c.rows - 1 - step;
    const RealOf<T> coupling = step == 0 ? 0 : links[transposed ? k - 1 : k].e;
    solved = (c(k, 0) - solved * coupling) * links[k].d;
    c.set(k, 0, solved);
  }
}

}  // namespace shoal::detail::cuda
