// The singular values of a real upper bidiagonal matrix, by Golub and Kahan's implicit QR.
#pragma once

#include <shoal/algorithms/dense/two_diagonals.hpp>

namespace shoal::detail::dense {

/// The rotations of one sweep. Number k of each acts on rows or columns k and k + 1.
template <class Real>
struct SweepRotations {
  Rotation<Real>* left;
  Rotation<Real>* right;
};

/// One QR step on BᵀB, without forming it, shifted by an eigenvalue of its last 2×2 block.
template <class Real>
KOKKOS_FUNCTION void chase_bidiagonal_bulge(const TwoDiagonals<Real>& b, ActiveBlock block,
                                            SweepRotations<Real> rotations) {
  Real* const d = b.d;
  Real* const e = b.e;
  const int last = block.last;
  const Real above = last - 1 > block.first ? e[last - 2] : 0;
  const Real shift =
      wilkinson_shift(d[last - 1] * d[last - 1] + above * above, d[last - 1] * e[last - 1],
                      d[last] * d[last] + e[last - 1] * e[last - 1]);

  Real diagonal = d[block.first];
  Real off_diagonal = e[block.first];
  Real lead = diagonal * diagonal - shift;
  Real bulge = diagonal * off_diagonal;
  for (int k = block.first; k < last; ++k) {
    const Rotation<Real> right = rotations.right[k] = rotate_onto_first(lead, bulge);
    if (k > block.first) e[k - 1] = lead;
    right.apply(diagonal, off_diagonal);
    const Real below = right.s * d[k + 1];
    Real next_diagonal = right.c * d[k + 1];

    const Rotation<Real> left = rotations.left[k] = rotate_onto_first(diagonal, below);
    d[k] = diagonal;
    left.apply(off_diagonal, next_diagonal);
    lead = off_diagonal;
    diagonal = next_diagonal;
    if (k + 1 < last) {
      bulge = left.s * e[k + 1];
      off_diagonal = left.c * e[k + 1];
    }
  }
  e[last - 1] = lead;
  d[last] = diagonal;
}

/// A zero on the diagonal stalls the QR step, so it is split off instead. Its row's other entry is
/// rotated into the rows below; or, in the last row, its column's into the columns before.
struct Split {
  int zero;
  int step;
  int count;

  SHOAL_INLINE Split(ActiveBlock block, int row)
      : zero(row),
        step(row < block.last ? 1 : -1),
        count(row < block.last ? block.last - row : row - block.first) {}

  SHOAL_INLINE int partner(int number) const { return zero + step * (number + 1); }
  /// The entry of e between row k and the next in the direction of travel.
  SHOAL_INLINE int link_after(int k) const { return step > 0 ? k : k - 1; }

  template <class Real>
  KOKKOS_FUNCTION void chase(const TwoDiagonals<Real>& b, Rotation<Real>* rotations) const {
    Real stray = b.e[link_after(zero)];
    b.d[zero] = b.e[link_after(zero)] = 0;
    for (int number = 0; number < count; ++number) {
      const int k = partner(number);
      const Rotation<Real> g = rotations[number] = rotate_onto_first(b.d[k], stray);
      if (number + 1 < count) {
        stray = 0;
        g.apply(b.e[link_after(k)], stray);
      }
    }
  }

  /// Leaves the worker unsynchronised.
  template <class Worker, class T>
  KOKKOS_FUNCTION void rotate(const Worker& worker, const Rotation<RealOf<T>>* rotations,
                              const Matrix<T>& vectors) const {
    if (vectors.cols == 0) return;
    worker.for_all(Index{0}, vectors.rows, [&](Index i) {
      for (int number = 0; number < count; ++number) {
        rotations[number].apply(vectors(i, partner(number)), vectors(i, zero));
      }
    });
  }
};

/// Leaves the singular values in d, signed and unsorted, and multiplies U and V by the singular
/// vectors. Either may have no columns. False if it gives up.
template <class Worker, class T>
KOKKOS_FUNCTION bool diagonalise_bidiagonal(const Worker& worker, const TwoDiagonals<RealOf<T>>& b,
                                            const Matrix<T>& u, const Matrix<T>& v,
                                            SweepRotations<RealOf<T>> rotations) {
  const RealOf<T> negligible = b.negligible_size(worker);
  ActiveBlock block{0, b.n - 1};
  for (int sweep = 0; sweep <= max_sweeps_per_value * b.n; ++sweep) {
    block = b.active_block(block.last, negligible);
    int zero = block.last;
    while (zero >= block.first && magnitude(b.d[zero]) > negligible) --zero;
    worker.sync();
    if (block.first == block.last) return true;

    if (zero >= block.first) {
      const Split split(block, zero);
      worker.once([&] { split.chase(b, rotations.left); });
      worker.sync();
      split.rotate(worker, rotations.left, split.step > 0 ? u : v);
    } else {
      worker.once([&] { chase_bidiagonal_bulge(b, block, rotations); });
      worker.sync();
      rotate_neighbours(worker, rotations.left, block, u);
      rotate_neighbours(worker, rotations.right, block, v);
    }
  }
  worker.sync();
  return false;
}

}  // namespace shoal::detail::dense
