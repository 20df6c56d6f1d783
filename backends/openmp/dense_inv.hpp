// Inverses in registers, for small real matrices in a dense layout.
#pragma once

#include <shoal/backends/openmp/batch/dense_groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/inv.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors. It leaves a vector to the `General` worker if some lane needs
/// scaling or flagging. For the others its arithmetic must stay that worker's.
template <class T, DenseLayout Layout, class General>
struct DenseInvWorker {
  const InvProblem<T>& problem;
  Scratch& scratch;
  General general{problem, scratch};

  /// Each step of elimination waits for a division. Transposing the previous vector's inverses
  /// gives the core other work meanwhile.
  SHOAL_FLATTEN void operator()(const Group& group) const {
    const T* a = problem.a.at(group.first).data;
    T* x = problem.x.at(group.first).data;
    Vector inverse[n * n] = {};
    T* pending = nullptr;
    for (int vector = 0; vector < group.size / lane_count<T>; ++vector) {
      Factors factors(a);
      SHOAL_UNROLL
      for (int k = 0; k < n; ++k) {
        Whole::prefetch(a, k);
        if (x != a) Whole::prefetch(x, k);
        factors.eliminate_column(k);
        if (k == 0 && pending != nullptr) Whole::store(pending, inverse, slot_of);
      }
      factors.invert({inverse, n, n, n, 1});
      if (factors.are_ordinary()) [[likely]] {
        pending = x;
        store_integers(problem.info, vector_of<T>(group, vector), Integers<T>(0));
      } else {
        pending = nullptr;
        invert_with_care(vector_of<T>(group, vector));
        SHOAL_UNROLL
        for (Vector& entry : inverse) entry = 0;
      }
      a += Whole::step;
      x += Whole::step;
    }
    if (pending != nullptr) Whole::store(pending, inverse, slot_of);
  }

 private:
  using Whole = DenseTransfer<T, Layout, Part::all>;
  using Vector = Simd<T>;
  static constexpr int n = Layout.rows;

  static SHOAL_INLINE int slot_of(int i, int j) { return i * n + j; }

  /// A Divisor, where that needs no scale.
  struct Reciprocal {
    Vector inverse;
    [[nodiscard]] SHOAL_INLINE Vector divide(Vector dividend) const { return dividend * inverse; }
  };

  class Factors {
   public:
    SHOAL_INLINE explicit Factors(const T* a) {
      Whole::load(a, entries_, slot_of);
      is_usual_ = is_usual_size<Arithmetic::sums>(roughly_largest_entry(matrix()));
    }

    SHOAL_INLINE void eliminate_column(int k) {
      // Picked out and judged beside the exchange, so that the divisions need not wait for that.
      Vector pivot = matrix()(k, k);
      Vector size = magnitude(pivot);
      for (int i = k + 1; i < n; ++i) {
        pivot = select(magnitude(matrix()(i, k)) > size, matrix()(i, k), pivot);
        size = larger(size, magnitude(matrix()(i, k)));
      }
      const auto is_large_enough = size > 4 * Limits<T>::smallest_normal;
      is_usual_ &= is_large_enough;
      pivot = select(is_large_enough, pivot, 1);

      bring_up_pivot(matrix(), columns_at(pivots_, n), k);
      eliminate_below<n>(matrix(), k, k, pivot);
      diagonal_[k] = {reciprocal(pivot)};
    }

    [[nodiscard]] SHOAL_INLINE bool are_ordinary() const { return !any(~is_usual_); }

    SHOAL_INLINE void invert(const Matrix<Vector>& inverse) {
      invert_factors(matrix(), diagonal_, 1, inverse);
      permute(matrix(), columns_at(pivots_, n), true, inverse.transposed());
    }

   private:
    SHOAL_INLINE SmallMatrix<Vector, n> matrix() { return {{entries_, n, n, n, 1}}; }

    Vector entries_[n * n];
    Integers<T> pivots_[n];
    Reciprocal diagonal_[n];
    MaskOf<T> is_usual_;
  };

  SHOAL_NOINLINE void invert_with_care(const Group& members) const { general(members); }
};

}  // namespace shoal::detail::openmp
