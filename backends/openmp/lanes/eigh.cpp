// The Hermitian eigenproblem: Householder reduction to a real tridiagonal matrix, then implicit QR.

#include <shoal/backends/openmp/lanes/decomposition.hpp>
#include <shoal/backends/openmp/lanes/householder.hpp>
#include <shoal/backends/openmp/lanes/sorting.hpp>
#include <shoal/backends/openmp/lanes/two_diagonals.hpp>

namespace shoal::detail::openmp {
namespace {

/// Adds to w what columns `first` on, `Cols` of them, and their mirror images give to A·v.
template <int Cols, class Value>
SHOAL_INLINE void multiply_columns(const Matrix<Value>& a, Index first, const Value* v, Value* w) {
  Value weights[Cols];
  Value sums[Cols];
  SHOAL_UNROLL
  for (int c = 0; c < Cols; ++c) {
    weights[c] = v[first + c];
    sums[c] = w[first + c];
    add_product(sums[c], a(first + c, first + c), weights[c]);
    SHOAL_UNROLL
    for (int left = 0; left < c; ++left) {
      add_product(sums[c], a(first + c, first + left), weights[left]);
      add_product(sums[left], conjugate(a(first + c, first + left)), weights[c]);
    }
  }
  for (Index i = first + Cols; i < a.rows; ++i) {
    Value sum = w[i];
    SHOAL_UNROLL
    for (int c = 0; c < Cols; ++c) {
      add_product(sum, a(i, first + c), weights[c]);
      add_product(sums[c], conjugate(a(i, first + c)), v[i]);
    }
    w[i] = sum;
  }
  SHOAL_UNROLL
  for (int c = 0; c < Cols; ++c) w[first + c] = sums[c];
}

/// Subtracts v·wᴴ + w·vᴴ from the same columns.
template <int Cols, class Value>
SHOAL_INLINE void update_columns(const Matrix<Value>& a, Index first, const Value* v,
                                 const Value* w) {
  Value v_bar[Cols];
  Value w_bar[Cols];
  const auto update_row = [&](Index i, int cols) {
    const Value v_entry = v[i];
    const Value w_entry = w[i];
    SHOAL_UNROLL
    for (int c = 0; c < cols; ++c) {
      Value entry = a(i, first + c);
      subtract_product(entry, v_entry, w_bar[c]);
      subtract_product(entry, w_entry, v_bar[c]);
      a(i, first + c) = entry;
    }
  };
  SHOAL_UNROLL
  for (int c = 0; c < Cols; ++c) {
    v_bar[c] = conjugate(v[first + c]);
    w_bar[c] = conjugate(w[first + c]);
    update_row(first + c, c + 1);
  }
  for (Index i = first + Cols; i < a.rows; ++i) update_row(i, Cols);
}

/// A = Hᴴ·A·H, in the lower triangle. Here v[0] is stored.
template <class Value>
SHOAL_FLATTEN void reflect_both_sides(const Matrix<Value>& a, const Value* v, Value tau, Value* w) {
  const Index n = a.rows;
  fill(columns_at(w, n), Value(0));
  in_pieces<resident_columns<Value>>(
      n, [&](Index first, auto cols) { multiply_columns<cols>(a, first, v, w); });

  Value overlap(0);
  for (Index i = 0; i < n; ++i) {
    w[i] = tau * w[i];
    add_product(overlap, conjugate(w[i]), v[i]);
  }
  const Value correction = tau * overlap * RealOf<Value>(0.5);
  for (Index i = 0; i < n; ++i) subtract_product(w[i], correction, v[i]);

  in_pieces<resident_columns<Value>>(
      n, [&](Index first, auto cols) { update_columns<cols>(a, first, v, w); });
  make_diagonal_real(a);
}

/// A = Q·T·Qᴴ, with Q's reflectors left below the diagonal. A's columns must be contiguous.
template <class Value>
void tridiagonalise(const Matrix<Value>& a, const Spectrum<Value>& spectrum) {
  for (Index k = 0; k < a.rows; ++k) {
    spectrum.values[k] = real_part(a(k, k));
    spectrum.second_diagonal[k] = 0;
    if (k + 1 == a.rows) return;
    const Matrix<Value> v = a.from(k + 1, k).column(0);
    spectrum.tau[k] = make_reflector(v);
    spectrum.second_diagonal[k] = real_part(v[0]);
    v[0] = Value(1);
    reflect_both_sides(a.from(k + 1, k + 1), v.data, spectrum.tau[k], spectrum.work.data);
  }
}

/// One implicit QR step with Wilkinson's shift. Rotating the vectors fills the wait for each root.
template <class Value, class Real>
SHOAL_INLINE void chase_bulge(const TwoDiagonals<Real>& t, const ActiveBlocks<Real>& blocks,
                              const Matrix<Value>& vectors) {
  Real* const d = t.d;
  Real* const e = t.e;
  const Real shift =
      nearer_eigenvalue(blocks.pick(d, blocks.last - 1), blocks.pick(e, blocks.last - 1),
                        blocks.pick(d, blocks.last));
  Real lead = 0;
  Real bulge = 0;
  Real off_diagonal = 0;
  for (Index k = blocks.begin; k < blocks.end; ++k) {
    const auto active = blocks.rotates_at(k);
    const auto starts = blocks.first == k;
    lead = select(starts, d[k] - shift, lead);
    bulge = select(starts, e[k], bulge);
    off_diagonal = select(starts, e[k], off_diagonal);

    const LaneRotation<Real> g = rotate_onto_first(lead, bulge, active);
    if (k > 0) e[k - 1] = select(active & ~starts, lead, e[k - 1]);
    // Both sides of the 2×2 block at once. Its trace stays the same.
    Real mixed = (d[k + 1] - d[k]) * g.s;
    add_product(mixed, g.c, off_diagonal + off_diagonal);
    d[k] = select(active, d[k] + g.s * mixed, d[k]);
    d[k + 1] = select(active, d[k + 1] - g.s * mixed, d[k + 1]);
    lead = -off_diagonal;
    add_product(lead, g.c, mixed);
    e[k] = select(active, lead, e[k]);
    bulge = g.s * e[k + 1];
    off_diagonal = g.c * e[k + 1];
    g.apply(vectors, k);
  }
}

}  // namespace

template <class Value>
Scaled<Value> scaled_eigh(const Matrix<Value>& a, const Matrix<Value>& v,
                          const Spectrum<Value>& spectrum) {
  using Real = RealOf<Value>;
  const Index n = a.rows;
  make_diagonal_real(a);
  Scaled<Value> found = bring_into_range<Arithmetic::squares>(a, Part::lower);
  tridiagonalise(a, spectrum);
  form_q(a.from(1, 0), spectrum.tau.top_rows(n - 1), v, 1);

  const TwoDiagonals<Real> t{spectrum.values.data, spectrum.second_diagonal.data, n};
  const auto sweep = [t, v](const ActiveBlocks<Real>& blocks, Real) { chase_bulge(t, blocks, v); };
  found.info = first_of(found.info, t.iterate(sweep));
  sort_values(spectrum.values, false, spectrum.exchanges);
  finish_vectors(v, spectrum.exchanges);
  return found;
}

SHOAL_INSTANTIATE_IN_LANES(scaled_eigh)

}  // namespace shoal::detail::openmp
