#pragma once

#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>
#include <shoal/core/lane/cholesky.hpp>

namespace shoal::detail::openmp {

/// Replaces a lower triangle with L. A must be stored row after row.
template <class Value>
void cholesky_in_panels(const Matrix<Value>& a, const PacedLookahead& lookahead);

template <class Value>
SHOAL_INLINE void factor_positive(const Matrix<Value>& a, const PacedLookahead& lookahead) {
  cholesky_in_panels(a, lookahead);
}

template <class Value, int N>
SHOAL_INLINE void factor_positive(const SmallMatrix<Value, N>& a,
                                  const PacedLookahead& /*lookahead*/) {
  SHOAL_UNROLL
  for (int j = 0; j < N; ++j) lane::cholesky_column<Value>(a, j);
}

/// A SmallMatrix takes too little time to prefetch in.
template <class T>
constexpr Prefetcher cholesky_prefetcher(Index n) {
  return n > straight_order<T> ? Prefetcher::kernel : Prefetcher::transfer;
}

/// A pivot that is not positive leaves a zero on L's diagonal, and any entry of A that is not
/// finite a zero or an infinity.
template <class Value>
SHOAL_INLINE bool has_failed_lane(const Matrix<Value>& l) {
  RealOf<Value> least = real_part(l(0, 0));
  RealOf<Value> most = least;
  for (Index k = 1; k < l.rows; ++k) {
    least = smaller(least, real_part(l(k, k)));
    most = larger(most, real_part(l(k, k)));
  }
  return any((least == 0) | (most == Limits<NumberOf<Value>>::infinity));
}

template <class Square, class Value = typename Square::Value>
SHOAL_NOINLINE Integers<Value> cholesky_with_care(Square a, PacedLookahead lookahead) {
  make_diagonal_real(a);
  const Integers<Value> info = screen(a, Part::lower);
  factor_positive(a, lookahead);
  return first_of(info, first_zero_on_diagonal(a));
}

/// A = L·Lᴴ, in A's lower triangle. Returns `info`. A is screened only if a first try fails, after
/// `reload()` has restored it.
template <class Square, class Reload, class Value = typename Square::Value>
SHOAL_INLINE Integers<Value> cholesky(const Square& a, const PacedLookahead& lookahead,
                                      const Reload& reload) {
  make_diagonal_real(a);
  factor_positive(a, lookahead);
  if (!has_failed_lane<Value>(a)) [[likely]] {
    return 0;
  }
  reload();
  return cholesky_with_care(a, lookahead);
}

}  // namespace shoal::detail::openmp
