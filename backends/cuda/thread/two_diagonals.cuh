// What the QR iterations for eigenvalues and for singular values share. One thread runs each, and
// records the rotations for others to apply.
#pragma once

#include <shoal/backends/cuda/thread/reciprocal.cuh>
#include <shoal/core/rotation.hpp>

namespace shoal::detail::cuda {

/// An entry of the diagonal, and the one that joins it to the next. The last `e` is zero.
template <class Real>
struct alignas(2 * sizeof(Real)) Link {
  Real d;
  Real e;
};

/// Rows `first` to `last`, inclusive. Rotation k of a sweep over them mixes rows k and k + 1.
struct alignas(8) RowSpan {
  int first;
  int last;

  SHOAL_DEVICE bool has_rotations() const { return first < last; }

  static SHOAL_DEVICE RowSpan given_up() { return {-1, -1}; }
  SHOAL_DEVICE bool is_given_up() const { return first < 0; }
};

/// The state of an iteration on the diagonals of a normalised matrix. It works on the lowest block
/// that has no negligible `e`.
template <class Real>
struct TwoDiagonals {
  Link<Real>* links;
  RowSpan block;
  int sweeps_left;
  /// Dropping an entry of this size is like rounding the largest a few times. It cannot be much
  /// less: a shift is no more precise than that, so in a tight cluster the iteration would stall.
  Real negligible = 0;

  SHOAL_DEVICE TwoDiagonals(Link<Real>* diagonals, int n)
      : links(diagonals), block{n, larger(n - 1, 0)}, sweeps_left(max_sweeps_per_value * n) {
#pragma unroll 1
    for (int k = 0; k < n; ++k) {
      const Link<Real> link = links[k];
      negligible = larger(negligible, magnitude(link.d) + magnitude(link.e));
    }
    negligible *= 2 * Limits<Real>::epsilon;
  }

  SHOAL_DEVICE bool is_negligible(Real entry) const { return magnitude(entry) <= negligible; }

  /// Leaves out the rows at the bottom that have converged. True if that used the block up, so that
  /// it had to search for the next.
  SHOAL_DEVICE bool deflate() {
    const int old_last = block.last;
    while (block.last > 0 && is_negligible(links[block.last - 1].e)) --block.last;
    if (block.has_rotations() && block.last + 1 >= old_last) return false;
    block.first = 0;
#pragma unroll 1
    for (int k = 1; k < block.last; ++k) {
      if (is_negligible(links[k - 1].e)) block.first = k;
    }
    return true;
  }

  /// A sweep writes each `e` but its last with this, which spares most searches. It writes zero
  /// above its first row, so there must be room for a link before the matrix's.
  SHOAL_DEVICE void set_link_above(int k, Real e) {
    links[k - 1].e = e;
    if (is_negligible(e)) block.first = k;
  }

  /// The rows of the next sweep, which are too few for one when the iteration has ended.
  SHOAL_DEVICE RowSpan start_sweep() {
    if (!block.has_rotations()) return {0, 0};
    if (sweeps_left == 0) return RowSpan::given_up();
    --sweeps_left;
    return block;
  }
};

/// The eigenvalue of [[a, b], [b, c]] that is nearer to c. The square of b must be a normal number.
template <class Real>
SHOAL_DEVICE Real nearer_eigenvalue(Real a, Real b, Real c) {
  const Real half_gap = (a - c) / 2;
  const Real squares = half_gap * half_gap + b * b;
  const Real radius = squares * reciprocal_root_in_range(squares);
  return c - b * b * reciprocal_in_range(half_gap + copysign(radius, half_gap));
}

}  // namespace shoal::detail::cuda
