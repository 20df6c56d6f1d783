#pragma once

#include <shoal/backends/openmp/batch/windows.hpp>
#include <shoal/backends/openmp/lanes/scaling.hpp>
#include <shoal/core/lane/cholesky.hpp>

namespace shoal::detail::openmp {

/// Replaces a finite lower triangle with L. A must be stored row after row.
template <class Value>
void cholesky_in_panels(const Matrix<Value>& a, const LookaheadOf<Value>& lookahead);

template <class Value>
SHOAL_INLINE void factor_positive(const Matrix<Value>& a, const LookaheadOf<Value>& lookahead) {
  cholesky_in_panels(a, lookahead);
}

template <class Value, int N>
SHOAL_INLINE void factor_positive(const SmallMatrix<Value, N>& a,
                                  const LookaheadOf<Value>& /*lookahead*/) {
  SHOAL_UNROLL
  for (int j = 0; j < N; ++j) lane::cholesky_column<Value>(a, j);
}

/// A SmallMatrix takes too little time to prefetch in.
template <class T>
constexpr Prefetcher cholesky_prefetcher(Index n) {
  return n > straight_order<T> ? Prefetcher::kernel : Prefetcher::transfer;
}

/// A = L·Lᴴ, in A's lower triangle. Returns `info`.
template <class Square, class Value = typename Square::Value>
SHOAL_INLINE Integers<Value> cholesky(const Square& a, const LookaheadOf<Value>& lookahead) {
  make_diagonal_real(a);
  const Integers<Value> info = screen(a, Part::lower);
  factor_positive(a, lookahead);
  return first_of(info, first_zero_on_diagonal(a));
}

}  // namespace shoal::detail::openmp
