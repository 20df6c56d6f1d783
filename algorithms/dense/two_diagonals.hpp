// What the QR iterations for eigenvalues and for singular values share. In both, one lane chases a
// bulge down two real diagonals and records its rotations. Then the whole team applies them to the
// vectors, a row to each lane.
#pragma once

#include <shoal/algorithms/dense/scaling.hpp>
#include <shoal/core/rotation.hpp>

namespace shoal::detail::dense {

/// Rows `first` to `last`, inclusive, with no negligible entry on the second diagonal between them.
struct ActiveBlock {
  int first;
  int last;
};

template <class Real>
struct TwoDiagonals {
  Real* d;
  /// e[i] joins d[i] and d[i + 1].
  Real* e;
  int n;

  /// Dropping an entry of this size is like rounding the largest a few times. It cannot be much
  /// less: a shift is no more precise than that, so in a tight cluster the iteration would stall.
  template <class Worker>
  KOKKOS_FUNCTION Real negligible_size(const Worker& worker) const {
    const Real largest = worker.template fold_lanes<Largest<Real>>(
        0, n, [&](int i) { return magnitude(d[i]) + (i + 1 < n ? magnitude(e[i]) : 0); });
    return 2 * Limits<Real>::epsilon * largest;
  }

  /// The lowest block that ends at or above `last`. It is a single row when all have converged.
  SHOAL_INLINE ActiveBlock active_block(int last, Real negligible) const {
    while (last > 0 && magnitude(e[last - 1]) <= negligible) --last;
    int first = last;
    while (first > 0 && !(magnitude(e[first - 1]) <= negligible)) --first;
    return {first, last};
  }
};

/// Applies rotations[k] to columns k and k + 1, down the block. Leaves the worker unsynchronised.
template <class Worker, class T>
KOKKOS_FUNCTION void rotate_neighbours(const Worker& worker, const Rotation<RealOf<T>>* rotations,
                                       ActiveBlock block, const Matrix<T>& vectors) {
  if (vectors.cols == 0) return;
  worker.for_all(0, static_cast<int>(vectors.rows), [&](int i) {
    T carried = vectors(i, block.first);
    for (int k = block.first; k < block.last; ++k) {
      T next = vectors(i, k + 1);
      rotations[k].apply(carried, next);
      vectors(i, k) = carried;
      carried = next;
    }
    vectors(i, block.last) = carried;
  });
}

/// Leaves the worker unsynchronised.
template <class Worker, class T>
KOKKOS_FUNCTION void exchange_columns(const Worker& worker, const Matrix<T>& vectors, int first,
                                      int second) {
  if (vectors.cols == 0) return;
  worker.for_all(Index{0}, vectors.rows,
                 [&](Index i) { exchange(vectors(i, first), vectors(i, second)); });
}

/// The first of the smallest.
template <class Real>
struct Smallest {
  Real value;
  int place;

  static SHOAL_INLINE Smallest start() { return {Limits<Real>::infinity, -1}; }
  static SHOAL_INLINE Smallest join(Smallest a, Smallest b) {
    return b.value < a.value || (b.value == a.value && b.place < a.place) ? b : a;
  }
};

/// Sorts the values, and the columns of both matrices with them. A selection sort moves each once.
template <class Worker, class T>
KOKKOS_FUNCTION void sort_values(const Worker& worker, RealOf<T>* values, int n, bool descending,
                                 const Matrix<T>& vectors, const Matrix<T>& more_vectors) {
  using Best = Smallest<RealOf<T>>;
  for (int k = 0; k + 1 < n; ++k) {
    const Best best = worker.template fold_lanes<Best>(k, n, [&](int i) {
      return Best{descending ? -values[i] : values[i], i};
    });
    worker.sync();
    if (best.place <= k) continue;
    worker.once([&] { exchange(values[k], values[best.place]); });
    exchange_columns(worker, vectors, k, best.place);
    exchange_columns(worker, more_vectors, k, best.place);
    worker.sync();
  }
}

/// Copies the values from the start of the workspace at their true scale, or NaN after a failure.
template <class Worker, class T>
KOKKOS_FUNCTION void write_values(const Worker& worker, Factored factored, const T* work,
                                  const Matrix<RealOf<T>>& values) {
  using Real = RealOf<T>;
  const Real* const scaled = reinterpret_cast<const Real*>(work);
  for_each_entry(worker, values, [&](Index i, Index) {
    values[i] = factored.info == 0 ? times_power_of_two(scaled[i], factored.exponent)
                                   : not_a_number<Real>();
  });
}

}  // namespace shoal::detail::dense
