#pragma once

#include <shoal/core/info.hpp>
#include <shoal/core/lane/packed.hpp>

namespace shoal::detail::lane {

/// Finishes column j in `Rows` rows from `first_row` on, which share the loads of row j.
template <int Rows, class Value>
SHOAL_INLINE void finish_column(Value* l, int first_row, int j, RealOf<Value> inverse_root,
                                RealOf<Value>& screen) {
  const Value* const pivot_row = l + packed(j, 0);
  Value* rows[Rows];
  Value sums[Rows];
  RealOf<Value> block_screen(0);
  SHOAL_UNROLL
  for (int r = 0; r < Rows; ++r) {
    rows[r] = l + packed(first_row + r, 0);
    sums[r] = rows[r][j];
    block_screen = block_screen + nan_unless_finite(sums[r]);
  }
  screen = screen + block_screen;
  for (int p = 0; p < j; ++p) {
    const Value multiplier = conjugate(pivot_row[p]);
    SHOAL_UNROLL
    for (int r = 0; r < Rows; ++r) subtract_product(sums[r], rows[r][p], multiplier);
  }
  SHOAL_UNROLL
  for (int r = 0; r < Rows; ++r) rows[r][j] = sums[r] * inverse_root;
}

/// What the columns so far have shown of a matrix.
template <class Real>
struct CholeskyVerdict {
  Real screen = Real(0);
  Real bad_minor = Real(0);

  /// As a real number, lane by lane.
  [[nodiscard]] SHOAL_INLINE Real info() const {
    return select(screen == Real(0), bad_minor, Real(info_not_finite));
  }
};

/// Factors column j of a packed lower triangle, after those to its left.
template <class Value>
SHOAL_INLINE void cholesky_column(Value* l, int n, int j, CholeskyVerdict<RealOf<Value>>& verdict) {
  using Real = RealOf<Value>;
  constexpr int row_block = 4;
  const Real zero(0);
  Value* const pivot_row = l + packed(j, 0);
  Real pivot = real_part(pivot_row[j]);
  verdict.screen = verdict.screen + nan_unless_finite(pivot);
  for (int p = 0; p < j; ++p) subtract_squared_modulus(pivot, pivot_row[p]);

  // A failed lane goes on with a zero column, which raises no floating-point exception.
  const auto positive = pivot > zero;
  verdict.bad_minor =
      select(verdict.bad_minor == zero, select(positive, zero, Real(j + 1)), verdict.bad_minor);
  const Real root = square_root(select(positive, pivot, Real(1)));
  const Real inverse_root = select(positive, Real(1) / root, zero);
  pivot_row[j] = Value(root);

  int i = j + 1;
  for (; i + row_block <= n; i += row_block) {
    finish_column<row_block>(l, i, j, inverse_root, verdict.screen);
  }
  for (; i < n; ++i) finish_column<1>(l, i, j, inverse_root, verdict.screen);
}

/// Factors a packed lower triangle in place. Returns `info` as a real number, lane by lane.
template <class Value>
SHOAL_INLINE RealOf<Value> cholesky(Value* l, int n) {
  CholeskyVerdict<RealOf<Value>> verdict;
  for (int j = 0; j < n; ++j) cholesky_column(l, n, j, verdict);
  return verdict.info();
}

}  // namespace shoal::detail::lane
