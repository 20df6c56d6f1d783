// Exchanges of rows that differ from lane to lane. Step k exchanges rows k and `pivots[k]`.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>

namespace shoal::detail::openmp {

template <class Value>
using Pivots = Matrix<Integers<Value>>;

/// Steps `first` to `end`, exclusive, or with `undo` the same steps from the last.
struct Steps {
  Index first;
  Index end;
  bool undo = false;

  [[nodiscard]] SHOAL_INLINE Index count() const { return end - first; }
  SHOAL_INLINE Index operator[](Index turn) const { return undo ? end - 1 - turn : first + turn; }
};

/// Offers every row below k to row k, in the first `Cols` columns.
template <int Cols, class Value>
SHOAL_INLINE void exchange_by_blends(const Matrix<Value>& a, Index k, Integers<Value> pivot) {
  Value top[Cols];
  SHOAL_UNROLL
  for (int j = 0; j < Cols; ++j) top[j] = a(k, j);
  for (Index i = k + 1; i < a.rows; ++i) {
    const auto is_pivot = pivot == i;
    SHOAL_UNROLL
    for (int j = 0; j < Cols; ++j) {
      const Value offered = a(i, j);
      a(i, j) = select(is_pivot, top[j], offered);
      top[j] = select(is_pivot, offered, top[j]);
    }
  }
  SHOAL_UNROLL
  for (int j = 0; j < Cols; ++j) a(k, j) = top[j];
}

/// Any row of A from the first step's on may be a pivot.
template <class Value>
void exchange_rows(const Matrix<Value>& a, const Pivots<Value>& pivots, Steps steps);

/// All the steps of elimination on `factors`, applied to X.
template <class Value>
SHOAL_INLINE void permute(const Matrix<Value>& factors, const Pivots<Value>& pivots, bool undo,
                          const Matrix<Value>& x) {
  exchange_rows(x, pivots, {0, factors.rows, undo});
}

template <class Value, int N>
SHOAL_INLINE void permute(const SmallMatrix<Value, N>& /*factors*/, const Pivots<Value>& pivots,
                          bool undo, const Matrix<Value>& x) {
  const Steps steps{0, N - 1, undo};
  for (Index j = 0; j < x.cols; ++j) {
    const Matrix<Value> column{&x(0, j), N, 1, x.row_stride, 0};
    SHOAL_UNROLL
    for (int turn = 0; turn < N - 1; ++turn) {
      exchange_by_blends<1>(column, steps[turn], pivots[steps[turn]]);
    }
  }
}

}  // namespace shoal::detail::openmp
