#pragma once

#include <shoal/backends/cuda/thread/steps.cuh>
#include <shoal/backends/cuda/thread/two_diagonals.cuh>

namespace shoal::detail::cuda {

/// The QR iteration on a symmetric tridiagonal matrix, which leaves the eigenvalues in `d`.
///
/// Wilkinson's shift is subtracted explicitly, as in LAPACK's sterf. That shortens the chain from
/// one rotation to the next, and no length can be tiny.
template <class Real>
class TridiagonalQr {
 public:
  SHOAL_DEVICE TridiagonalQr(Link<Real>* links, int n) : t_(links, n) {}

  SHOAL_DEVICE RowSpan sweep(Rotation<Real>* rotations) {
    t_.deflate();
    const RowSpan span = t_.start_sweep();
    if (!span.has_rotations()) return span;

    Link<Real>* const links = t_.links;
    const Link<Real> corner = links[span.last - 1];
    const Real shift = nearer_eigenvalue(corner.d, corner.e, links[span.last].d);

    // Of the shifted matrix's QR factorisation: the pivot, and its product with the last cosine.
    Real pivot = links[span.first].d - shift;
    Real turned_pivot = pivot;
    Real e = links[span.first].e;
    Rotation<Real> previous{1, 0};
    for_runs(span.first, span.last, [&]<int Run>(int first, Count<Run>) {
      Link<Real> next[Run];
      SHOAL_UNROLL
      for (int r = 0; r < Run; ++r) next[r] = links[first + r + 1];
      Scaled scaled{};
      SHOAL_UNROLL
      for (int r = 0; r < Run; ++r) {
        const int k = first + r;
        if (r % 2 == 0) scaled = {pivot, previous.c};
        const Real squares = fma(scaled.pivot, scaled.pivot, e * e * scaled.factor_squared);
        const Real inverse_length = reciprocal_root_in_range(squares);
        const Real length = squares * inverse_length;
        const Rotation<Real> rotation{scaled.pivot * inverse_length,
                                      e * scaled.factor * inverse_length};
        write_entry(rotations + k, rotation);
        t_.set_link_above(k, previous.s * scaled.inverse_factor * length);

        const Real next_pivot = fma(scaled.pivot, next[r].d - shift, -(e * e) * scaled.cosine);
        scaled = {next_pivot, scaled.pivot, length, squares, inverse_length};
        pivot = next_pivot * inverse_length;
        const Real next_turned_pivot = rotation.c * pivot;
        links[k].d = turned_pivot + (next[r].d - next_turned_pivot);
        turned_pivot = next_turned_pivot;
        previous = rotation;
        e = next[r].e;
      }
    });
    links[span.last - 1].e = previous.s * pivot;
    links[span.last].d = turned_pivot + shift;
    return span;
  }

 private:
  /// The pivot and the last cosine, times a factor. Every other step takes them without dividing by
  /// the last length, and so need not wait for that root.
  struct Scaled {
    Real pivot;
    Real cosine;
    Real factor = 1;
    Real factor_squared = 1;
    Real inverse_factor = 1;
  };

  TwoDiagonals<Real> t_;
};

}  // namespace shoal::detail::cuda
