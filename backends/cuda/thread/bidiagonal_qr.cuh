#pragma once

#include <shoal/backends/cuda/thread/two_diagonals.cuh>

namespace shoal::detail::cuda {

/// Golub and Kahan's implicit QR iteration on an upper bidiagonal matrix, which leaves the singular
/// values in `d`, with either sign.
template <class Real>
class BidiagonalQr {
 public:
  SHOAL_DEVICE BidiagonalQr(Link<Real>* links, int n) : b_(links, n), n_(n) {}

  /// Records n rotations for U, and then n for V.
  SHOAL_DEVICE RowSpan sweep(Rotation<Real>* rotations) {
    Link<Real>* const links = b_.links;
    if (b_.deflate()) {
      zero_ = none;
#pragma unroll 1
      for (int k = b_.block.first; k < b_.block.last; ++k) note_diagonal(k, links[k].d);
    }
    const RowSpan span = b_.start_sweep();
    if (!span.has_rotations()) return span;

    // A zero on the diagonal stalls a shifted sweep, while one without a shift splits it off.
    note_diagonal(span.last, links[span.last].d);
    const bool is_singular = zero_ >= span.first;
    if (is_singular) links[zero_].d = 0;
    Link<Real> row = links[span.first];
    Real lead = is_singular ? row.d : shifted_lead(span);
    Real bulge = row.e;
    zero_ = none;
    Link<Real> next = links[span.first + 1];
#pragma unroll 2
    for (int k = span.first; k < span.last; ++k) {
      const Link<Real> after_next = links[k + 2];  // Early, since the next step waits for it.

      // The left rotation starts from the right one's direction, so that their roots overlap.
      lead += copysign(+nudge, lead);
      Real diagonal = fma(lead, row.d, bulge * row.e);
      diagonal += copysign(nudge * nudge, diagonal);
      const Real below = bulge * next.d;
      const Real right_squares = fma(lead, lead, bulge * bulge);
      const Real left_squares = fma(diagonal, diagonal, below * below);
      const Real right_scale = reciprocal_root_in_range(right_squares);
      const Real left_scale = reciprocal_root_in_range(left_squares);
      const Rotation<Real> right{lead * right_scale, bulge * right_scale};
      const Rotation<Real> left{diagonal * left_scale, below * left_scale};
      write_entry(rotations + k, left);
      write_entry(rotations + n_ + k, right);

      b_.set_link_above(k, k > span.first ? right_squares * right_scale : 0);
      const Real new_d = left_squares * right_scale * left_scale;
      links[k].d = new_d;
      note_diagonal(k, new_d);

      const Real turned_e = right.c * row.e - right.s * row.d;
      const Real turned_d = right.c * next.d;
      lead = fma(diagonal, turned_e, below * turned_d) * left_scale;
      bulge = below * next.e * left_scale;
      row = {left.c * turned_d - left.s * turned_e, left.c * next.e};
      next = after_next;
    }
    links[span.last - 1].e = lead;
    // The nudges must not turn that zero into a value.
    links[span.last].d = is_singular && b_.is_negligible(row.d) ? 0 : row.d;
    return span;
  }

 private:
  static constexpr int none = -1;

  /// Far less than a rounding error of the matrix, and enough to keep fourth powers in range.
  static constexpr auto nudge = static_cast<Real>(sizeof(Real) == 4 ? 0x1p-31 : 0x1p-250);

  SHOAL_DEVICE void note_diagonal(int k, Real d) {
    if (b_.is_negligible(d)) zero_ = k;
  }

  /// With the block's first `e`, this points along the first column of BᵀB minus the shift.
  SHOAL_DEVICE Real shifted_lead(RowSpan span) const {
    const Link<Real>* const links = b_.links;
    const Link<Real> corner = links[span.last - 1];
    const Real last_d = links[span.last].d;
    const Real above = span.last - 1 > span.first ? links[span.last - 2].e : 0;
    const Real shift = nearer_eigenvalue(corner.d * corner.d + above * above, corner.d * corner.e,
                                         last_d * last_d + corner.e * corner.e);
    const Real first_d = links[span.first].d;
    return fma(first_d, first_d, -shift) * reciprocal_in_range(first_d);
  }

  TwoDiagonals<Real> b_;
  int n_;
  /// The lowest row of the block whose `d` is negligible.
  int zero_ = none;
};

}  // namespace shoal::detail::cuda
