// One thread solves for one column with a triangle in shared memory.
#pragma once

#include <shoal/backends/cuda/thread/shared_matrix.cuh>
#include <shoal/core/divisor.hpp>

namespace shoal::detail::cuda {

/// A triangle's diagonal, prepared for dividing by.
template <class T>
struct Diagonal {
  Divisor<T>* entries = nullptr;
  int step = 0;

  SHOAL_DEVICE Divisor<T>& operator[](int i) const { return entries[i * step]; }
  SHOAL_DEVICE Diagonal from(int i) const { return {entries + i * step, step}; }
};

/// The entries of a column that a thread keeps in registers.
template <class T>
inline constexpr int substitution_step = sizeof(T) <= 8 ? 8 : 4;

enum class Direction { forward, backward };

/// A direction as an argument.
template <Direction Way>
struct Toward {};
using Forward = Toward<Direction::forward>;
using Backward = Toward<Direction::backward>;

/// The lower triangle of a matrix for a forward sweep, or its upper one for a backward sweep.
template <class T, Direction Way, bool Adjoint = false>
struct TriangularFactor {
  static constexpr bool is_forward = Way == Direction::forward;

  SharedMatrix<T, Adjoint> matrix;
  Diagonal<T> diagonal;
  bool unit_diagonal;

  /// The triangle that starts at (i, i).
  SHOAL_DEVICE TriangularFactor from(int i) const {
    return {matrix.from(i, i), diagonal.from(i), unit_diagonal};
  }

  /// Solves with the top left corner.
  template <int N>
  SHOAL_DEVICE void solve_corner(T (&x)[N]) const {
    T corner[N][N];
    matrix.read_corner(corner);
    SHOAL_UNROLL
    for (int step = 0; step < N; ++step) {
      const int j = is_forward ? step : N - 1 - step;
      if (!unit_diagonal) x[j] = (Adjoint ? diagonal[j].conjugated() : diagonal[j]).divide(x[j]);
      SHOAL_UNROLL
      for (int i = 0; i < N; ++i) {
        if (is_forward ? i > j : i < j) subtract_product(x[i], corner[i][j], x[j]);
      }
    }
  }
};

/// y −= the top left corner of A times the first entries of a column, in a sweep's order.
template <Direction Way, class T, int N, bool Adjoint>
SHOAL_DEVICE void subtract_corner_product(T (&y)[N], const SharedMatrix<T, Adjoint>& a,
                                          const SharedMatrix<T>& column) {
  T corner[N][N];
  a.read_corner(corner);
  SHOAL_UNROLL
  for (int step = 0; step < N; ++step) {
    const int j = Way == Direction::forward ? step : N - 1 - step;
    const T x = column(j, 0);
    SHOAL_UNROLL
    for (int i = 0; i < N; ++i) subtract_product(y[i], corner[i][j], x);
  }
}

/// Replaces a column with its solution, `Step` entries at a time. The triangle and the column must
/// be padded with zeros to a multiple of that.
template <int Step, class T, Direction Way, bool Adjoint>
SHOAL_DEVICE void substitute(const TriangularFactor<T, Way, Adjoint>& factor, int padded_order,
                             const SharedMatrix<T>& column) {
  const auto place = [&](int done) {
    return factor.is_forward ? done : padded_order - Step - done;
  };
#pragma unroll 1
  for (int done = 0; done < padded_order; done += Step) {
    const int first = place(done);
    T x[Step];
    SHOAL_UNROLL
    for (int i = 0; i < Step; ++i) x[i] = column(first + i, 0);
#pragma unroll 1
    for (int known = 0; known < done; known += Step) {
      subtract_corner_product<Way>(x, factor.matrix.from(first, place(known)),
                                   column.from(place(known), 0));
    }
    factor.from(first).solve_corner(x);
    SHOAL_UNROLL
    for (int i = 0; i < Step; ++i) column.set(first + i, 0, x[i]);
  }
}

}  // namespace shoal::detail::cuda
