// The singular value decomposition: Householder reduction to a real bidiagonal matrix, then Golub
// and Kahan's implicit QR. U and V are products of reflectors and rotations, so they are unitary
// whatever the rank.

#include <shoal/backends/openmp/lanes/decomposition.hpp>
#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/sorting.hpp>
#include <shoal/backends/openmp/lanes/two_diagonals.hpp>

namespace shoal::detail::openmp {
namespace {

/// Makes the negligible diagonal entries in the blocks zero. Returns the lanes that have one.
template <class Real>
SHOAL_INLINE MaskOf<Real> flush_diagonal(const TwoDiagonals<Real>& b,
                                         const ActiveBlocks<Real>& blocks, Real negligible) {
  MaskOf<Real> is_singular{};
  for (Index k = blocks.begin; k <= blocks.end; ++k) {
    const auto in_block = blocks.rotates_at(k) | blocks.rotates_at(k - 1);
    const auto vanishes = in_block & ~(magnitude(b.d[k]) > negligible);
    b.d[k] = select(vanishes, 0, b.d[k]);
    is_singular |= vanishes;
  }
  return is_singular;
}

/// An eigenvalue of the last 2×2 block of BᵀB.
template <class Real>
SHOAL_INLINE Real shift_for(const TwoDiagonals<Real>& b, const ActiveBlocks<Real>& blocks) {
  const Real above = select(blocks.last - 1 > blocks.first, blocks.pick(b.e, blocks.last - 2), 0);
  const Real upper = blocks.pick(b.d, blocks.last - 1);
  const Real link = blocks.pick(b.e, blocks.last - 1);
  const Real lower = blocks.pick(b.d, blocks.last);
  return nearer_eigenvalue(upper * upper + above * above, upper * link,
                           lower * lower + link * link);
}

/// One QR step on BᵀB, without forming it. A zero on the diagonal would stall a shifted step, but
/// steps without a shift move it to the block's end, and split it off.
template <class Value, class Real>
SHOAL_INLINE void chase_bulge(const TwoDiagonals<Real>& b, const ActiveBlocks<Real>& blocks,
                              Real negligible, const Matrix<Value>& u, const Matrix<Value>& v) {
  Real* const d = b.d;
  Real* const e = b.e;
  const auto is_singular = flush_diagonal(b, blocks, negligible);
  const Real top = blocks.pick(d, blocks.first);
  // The first column of the shifted BᵀB, over d[first].
  const Real first_lead =
      select(is_singular, top, top - shift_for(b, blocks) / select(top == 0, 1, top));
  Real lead = 0;
  Real bulge = 0;
  Real off_diagonal = 0;
  for (Index k = blocks.begin; k < blocks.end; ++k) {
    const auto active = blocks.rotates_at(k);
    const auto starts = blocks.first == k;
    lead = select(starts, first_lead, lead);
    bulge = select(starts, e[k], bulge);
    off_diagonal = select(starts, e[k], off_diagonal);

    const LaneRotation<Real> right = rotate_onto_first(lead, bulge, active);
    if (k > 0) e[k - 1] = select(active & ~starts, lead, e[k - 1]);
    Real diagonal = d[k];
    right.apply(diagonal, off_diagonal);
    right.apply(v, k);
    Real next_diagonal = right.c * d[k + 1];

    const LaneRotation<Real> left = rotate_onto_first(diagonal, right.s * d[k + 1], active);
    left.apply(off_diagonal, next_diagonal);
    d[k] = select(active, diagonal, d[k]);
    d[k + 1] = select(active, next_diagonal, d[k + 1]);
    e[k] = select(active, off_diagonal, e[k]);
    lead = off_diagonal;
    bulge = left.s * e[k + 1];
    off_diagonal = left.c * e[k + 1];
    left.apply(u, k);
  }
}

/// A = U·diag(values)·Vᵀ, for an A in range and no wider than tall. The transpose, where an adjoint
/// is usual, lets both sides use the same reflectors. Returns `info`.
template <class Value>
Integers<Value> tall_svd(const Matrix<Value>& a, const Matrix<Value>& u, const Matrix<Value>& v,
                         const Spectrum<Value>& spectrum) {
  using Real = RealOf<Value>;
  const Index n = a.cols;
  const TwoDiagonals<Real> b{spectrum.values.data, spectrum.second_diagonal.data, n};
  const Matrix<Value> right_tau = spectrum.work.top_rows(n - 1);
  for (Index k = 0; k < n; ++k) {
    eliminate_first_column(a.from(k, k), spectrum.tau[k]);
    if (k + 1 < n) eliminate_first_column(a.from(k, k + 1).transposed(), right_tau[k]);
    b.d[k] = real_part(a(k, k));
    b.e[k] = k + 1 < n ? real_part(a(k, k + 1)) : Real(0);
  }
  form_q(a, spectrum.tau, u);
  form_q(a.from(0, 1).transposed(), right_tau, v, 1);

  const Integers<Value> info = b.iterate(
      [b, u, v](const auto& blocks, Real negligible) { chase_bulge(b, blocks, negligible, u, v); });
  for (Index j = 0; j < n; ++j) {
    const Real sign = select(b.d[j] < 0, Real(-1), 1);
    if (v.cols > 0) for_each_entry(v.column(j), [&](Value& entry) { entry = entry * sign; });
    b.d[j] = magnitude(b.d[j]);
  }
  sort_values(spectrum.values, true, spectrum.exchanges);
  finish_vectors(u, spectrum.exchanges);
  finish_vectors(v, spectrum.exchanges);
  return info;
}

}  // namespace

template <class Value>
Scaled<Value> scaled_svd(const Matrix<Value>& a, const Matrix<Value>& u, const Matrix<Value>& vh,
                         const Spectrum<Value>& spectrum) {
  Scaled<Value> found = bring_into_range<Arithmetic::squares>(a);
  const Integers<Value> info = a.rows < a.cols
                                   ? tall_svd(a.transposed(), vh.transposed(), u, spectrum)
                                   : tall_svd(a, u, vh.transposed(), spectrum);
  found.info = first_of(found.info, info);
  return found;
}

SHOAL_INSTANTIATE_IN_LANES(scaled_svd)

}  // namespace shoal::detail::openmp
