// Inverses in registers, for small real matrices in a dense layout or the batch layout.
#pragma once

#include <shoal/backends/openmp/batch/dense_groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/inv.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors. It leaves a vector to the `General` worker if some lane needs
/// scaling or flagging. For the others its arithmetic must stay that worker's. `Whole` is a
/// DenseTransfer or a SideBySideTransfer.
template <class T, class Whole, class General>
struct DenseInvWorker {
  const InvProblem<T>& problem;
  Scratch& scratch;
  General general{problem, scratch};
  Cache cache = dense_cache();
  Whole input{problem.a};
  Whole output{problem.x};

  SHOAL_FLATTEN void operator()(const Group& group) const {
    const T* a = problem.a.at(group.first).data;
    T* x = problem.x.at(group.first).data;
    clear_info(group);
    in_pieces<abreast>(group.size / lane_count<T>, [&]<int Count>(Index first, Constant<Count>) {
      const auto offset_of = [&](int v) { return (first + v) * Whole::step; };
      Factors factors[Count];
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) factors[v].load(input, a + offset_of(v));
      SHOAL_UNROLL
      for (int k = 0; k < n; ++k) {
        SHOAL_UNROLL
        for (int v = 0; v < Count; ++v) {
          input.prefetch(a + offset_of(v), k, cache);
          if (x != a) output.prefetch(x + offset_of(v), k, cache);
          factors[v].eliminate_column(k);
        }
      }
      bool is_done[Count];
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) {
        is_done[v] = factors[v].are_ordinary();
        if (!is_done[v]) [[unlikely]]
          continue;
        Vector inverse[n * n];
        factors[v].invert({inverse, n, n, n, 1});
        output.store(x + offset_of(v), inverse, slot_of);
      }
      // Last, so that no factor has to leave the registers for a call.
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) {
        if (!is_done[v]) [[unlikely]]
          invert_with_care(vector_of<T>(group, first + v));
      }
    });
  }

 private:
  using Vector = Simd<T>;
  static constexpr int n = Whole::order;
  /// Each step of elimination waits for a division. Other vectors give the core work meanwhile.
  static constexpr int abreast = n != 3 ? 2 : vector_bytes == 64 ? 4 : 3;

  static SHOAL_INLINE int slot_of(int i, int j) { return i * n + j; }

  /// A Divisor, where that needs no scale.
  struct Reciprocal {
    Vector inverse;
    [[nodiscard]] SHOAL_INLINE Vector divide(Vector dividend) const { return dividend * inverse; }
  };

  class Factors {
   public:
    SHOAL_INLINE void load(const Whole& from, const T* a) { from.load(a, entries_, slot_of); }

    SHOAL_INLINE void eliminate_column(int k) {
      find_pivot(k);
      SHOAL_UNROLL
      for (int j = 0; j < n; ++j) exchange(k, matrix().column(j));
      eliminate_below<n>(matrix(), k, k, matrix()(k, k));
    }

    /// Judged from U, which has fewer entries than A. No entry of A is above n times U's largest,
    /// the first pivot is one of A's, and NaN or infinity anywhere reaches U.
    [[nodiscard]] SHOAL_INLINE bool are_ordinary() {
      using Usual = UsualSizes<Arithmetic::sums, T>;
      constexpr T least_pivot = larger<T>(Usual::above, 4 * Limits<T>::smallest_normal);
      Vector smallest = magnitude(matrix()(0, 0));
      SHOAL_UNROLL
      for (int k = 1; k < n; ++k) smallest = smaller(smallest, magnitude(matrix()(k, k)));
      const Vector largest = roughly_largest_entry(matrix().transposed(), Part::lower);
      return !any(
          ~((smallest > least_pivot) & (largest.bits() < Vector(Usual::below / (2 * n)).bits())));
    }

    SHOAL_INLINE void invert(const Matrix<Vector>& inverse) {
      Reciprocal diagonal[n];
      SHOAL_UNROLL
      for (int k = 0; k < n; ++k) diagonal[k] = {reciprocal(matrix()(k, k))};
      invert_factors(matrix(), diagonal, 1, inverse);
      SHOAL_UNROLL
      for (int i = 0; i < n; ++i) {
        SHOAL_UNROLL
        for (int k = n - 2; k >= 0; --k) exchange(k, inverse.transposed().column(i));
      }
    }

   private:
    SHOAL_INLINE SmallMatrix<Vector, n> matrix() { return {{entries_, n, n, n, 1}}; }

    /// The first of the largest entries, which is the last to beat all those above it.
    SHOAL_INLINE void find_pivot(int k) {
      Vector largest = magnitude(matrix()(k, k));
      SHOAL_UNROLL
      for (int i = k + 1; i < n; ++i) {
        is_pivot_[k][i] = magnitude(matrix()(i, k)) > largest;
        largest = larger(largest, magnitude(matrix()(i, k)));
        SHOAL_UNROLL
        for (int above = k + 1; above < i; ++above) is_pivot_[k][above] &= ~is_pivot_[k][i];
      }
    }

    SHOAL_INLINE void exchange(int k, const Matrix<Vector>& column) const {
      const Vector displaced = column[k];
      SHOAL_UNROLL
      for (int i = k + 1; i < n; ++i) {
        column[k] = select(is_pivot_[k][i], column[i], column[k]);
        column[i] = select(is_pivot_[k][i], displaced, column[i]);
      }
    }

    Vector entries_[n * n];
    /// For each step and row. Masks spare the comparisons that a row's number would need.
    MaskOf<T> is_pivot_[n][n];
  };

  /// The general worker overwrites the `info` of the vectors that it takes.
  SHOAL_INLINE void clear_info(const Group& group) const {
    int* const info = problem.info.at(group.first).data;
    const Index step = problem.info.member_stride();
    const int count = group.size;
    for (int member = 0; member < count; ++member) info[member * step] = 0;
  }

  SHOAL_NOINLINE void invert_with_care(const Group& members) const { general(members); }
};

}  // namespace shoal::detail::openmp
