// What the QR iterations for eigenvalues and for singular values share. Each lane chases a bulge
// down its own block of two real diagonals. Outside that block its rotations are the identity, and
// its diagonals are left as they are.
#pragma once

#include <shoal/backends/openmp/lanes/exchange.hpp>
#include <shoal/core/info.hpp>
#include <shoal/core/rotation.hpp>

namespace shoal::detail::openmp {

/// The plane rotation that takes (x, y) to (c·x + s·y, c·y − s·x).
template <class Real>
struct LaneRotation {
  Real c;
  Real s;

  template <class Value>
  SHOAL_INLINE void apply(Value& x, Value& y) const {
    if constexpr (is_complex<Value>) {
      apply(x.re, y.re);
      apply(x.im, y.im);
    } else {
      Real new_x = x * c;
      Real new_y = y * c;
      add_product(new_x, y, s);
      subtract_product(new_y, x, s);
      x = new_x;
      y = new_y;
    }
  }

  /// To columns k and k + 1.
  template <class Value>
  SHOAL_INLINE void apply(const Matrix<Value>& vectors, Index k) const {
    if (vectors.cols == 0) return;
    for (Index i = 0; i < vectors.rows; ++i) apply(vectors(i, k), vectors(i, k + 1));
  }
};

/// In the active lanes, the rotation that takes (x, y) to (length, 0). It leaves that length in
/// `x`. The matrix's norm is near one, so a pair too small to square can be left as it is.
template <class Real>
SHOAL_INLINE LaneRotation<Real> rotate_onto_first(Real& x, Real y, MaskOf<Real> active) {
  Real squares = y * y;
  add_product(squares, x, x);
  const auto turns = active & (squares > 4 * Limits<NumberOf<Real>>::smallest_normal);
  const Real length = square_root(select(turns, squares, 1));
  const Real inverse = Real(1) / length;
  const LaneRotation<Real> rotation{select(turns, x * inverse, 1), select(turns, y * inverse, 0)};
  x = select(turns, length, x);
  return rotation;
}

/// The eigenvalue of the symmetric matrix [[a, b], [b, c]] that is nearer to c.
template <class Real>
SHOAL_INLINE Real nearer_eigenvalue(Real a, Real b, Real c) {
  // Relative to the larger, whose square could underflow.
  const Real half_gap = (a - c) * 0.5;
  const Real size = larger(magnitude(half_gap), magnitude(b));
  const auto is_diagonal = size < Limits<NumberOf<Real>>::smallest_normal;
  const Real inverse = Real(1) / select(is_diagonal, 1, size);
  const Real x = select(is_diagonal, 1, half_gap * inverse);
  const Real y = b * inverse;
  return c - b * (y / (x + times_sign(square_root(x * x + y * y), x)));
}

/// In each lane, rows `first` to `last`, inclusive, with no negligible entry on the second diagonal
/// between them. Both are zero once it has converged.
template <class Real>
struct ActiveBlocks {
  Integers<Real> first = 0;
  Integers<Real> last = 0;
  /// The rotations that some lane needs.
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] SHOAL_INLINE MaskOf<Real> rotates_at(Index k) const {
    return ~(first > k) & (last > k);
  }

  /// `values[places]`, for places inside the block.
  [[nodiscard]] SHOAL_INLINE Real pick(const Real* values, Integers<Real> places) const {
    Real picked = 0;
    for (Index k = begin; k <= end; ++k) picked = select(places == k, values[k], picked);
    return picked;
  }
};

template <class Real>
struct TwoDiagonals {
  Real* d;
  /// e[i] joins d[i] and d[i + 1]. The last of its n entries is zero.
  Real* e;
  Index n;

  /// Dropping an entry of this size is like rounding the largest a few times. It cannot be much
  /// less: a shift is no more precise than that, so in a tight cluster the iteration would stall.
  [[nodiscard]] SHOAL_INLINE Real negligible_size() const {
    Real largest = 0;
    for (Index i = 0; i < n; ++i) largest = larger(largest, magnitude(d[i]) + magnitude(e[i]));
    return largest * (2 * Limits<NumberOf<Real>>::epsilon);
  }

  /// Each lane's lowest block, given that all have converged from row `end` down.
  [[nodiscard]] SHOAL_INLINE ActiveBlocks<Real> active_blocks(Index end, Real negligible) const {
    ActiveBlocks<Real> blocks{.begin = end};
    Integers<Real> start = 0;
    for (Index k = 0; k < end; ++k) {
      const auto splits = ~(magnitude(e[k]) > negligible);
      start = select(splits, k + 1, start);
      blocks.first = select(splits, blocks.first, start);
      blocks.last = select(splits, blocks.last, k + 1);
    }
    for (int lane = 0; lane < lane_count<Real>; ++lane) {
      const Index last = blocks.last.lanes[lane];
      blocks.begin = smaller<Index>(blocks.begin, last > 0 ? blocks.first.lanes[lane] : end);
      blocks.end = larger(blocks.end, last);
    }
    return blocks;
  }

  /// Calls `sweep(blocks, negligible)` until every lane has converged. Returns `info`.
  template <class Sweep>
  SHOAL_INLINE Integers<Real> iterate(const Sweep& sweep) const {
    const Real negligible = negligible_size();
    ActiveBlocks<Real> blocks = active_blocks(n - 1, negligible);
    for (Index count = 0; blocks.end > 0 && count < max_sweeps_per_value * n; ++count) {
      sweep(blocks, negligible);
      blocks = active_blocks(blocks.end, negligible);
    }
    return select(blocks.last == 0, Integers<Real>(0), info_no_convergence);
  }
};

}  // namespace shoal::detail::openmp
