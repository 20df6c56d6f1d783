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

  SHOAL_FLATTEN void operator()(const Group& group) const {
    const T* a = problem.a.at(group.first).data;
    T* x = problem.x.at(group.first).data;
    clear_info(group);
    in_pieces<abreast>(group.size / lane_count<T>, [&]<int Count>(Index first, Constant<Count>) {
      const auto offset_of = [&](int v) { return (first + v) * Whole::step; };
      Factors factors[Count];
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) factors[v].load(a + offset_of(v));
      SHOAL_UNROLL
      for (int k = 0; k < n; ++k) {
        SHOAL_UNROLL
        for (int v = 0; v < Count; ++v) {
          Whole::prefetch(a + offset_of(v), k);
          if (x != a) Whole::prefetch(x + offset_of(v), k);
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
        Whole::store(x + offset_of(v), inverse, slot_of);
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
  using Whole = DenseTransfer<T, Layout, Part::all>;
  using Vector = Simd<T>;
  static constexpr int n = Layout.rows;
  /// Each step of elimination waits for a division. Other vectors give the core work meanwhile.
  static constexpr int abreast = n == 3 ? 3 : 2;

  static SHOAL_INLINE int slot_of(int i, int j) { return i * n + j; }

  /// A Divisor, where that needs no scale.
  struct Reciprocal {
    Vector inverse;
    [[nodiscard]] SHOAL_INLINE Vector divide(Vector dividend) const { return dividend * inverse; }
  };

  class Factors {
   public:
    SHOAL_INLINE void load(const T* a) {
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
