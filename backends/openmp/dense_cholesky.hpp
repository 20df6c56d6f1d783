// Cholesky in registers, for small real matrices in a dense layout.
#pragma once

#include <shoal/backends/openmp/batch/dense_groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/cholesky.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors. It leaves a vector to the `General` worker if some lane needs
/// flagging. For the others its arithmetic must stay that worker's.
template <class T, DenseLayout Layout, class General>
struct DenseCholeskyWorker {
  const CholeskyProblem<T>& problem;
  Scratch& scratch;
  General general{problem, scratch};
  Cache cache = dense_cache();

  SHOAL_FLATTEN void operator()(const Group& group) const {
    const T* const a = problem.a.at(group.first).data;
    T* const l = problem.l.at(group.first).data;
    in_pieces<abreast>(group.size / lane_count<T>, [&]<int Count>(Index first, Constant<Count>) {
      const auto offset_of = [&](int v) { return (first + v) * Lower::step; };
      Factor factors[Count];
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) factors[v].load(a + offset_of(v));
      SHOAL_UNROLL
      for (int j = 0; j < n; ++j) {
        SHOAL_UNROLL
        for (int v = 0; v < Count; ++v) {
          Lower::prefetch(a + offset_of(v), j, cache);
          if (l != a) Whole::prefetch(l + offset_of(v), j, cache);
          lane::cholesky_column(factors[v].matrix(), j);
        }
      }
      bool failed[Count];
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) {
        failed[v] = has_failed_lane(factors[v].matrix());
        if (!failed[v]) factors[v].store(l + offset_of(v), problem.written);
      }
      // Last, so that no factor has to leave the registers for a call.
      SHOAL_UNROLL
      for (int v = 0; v < Count; ++v) conclude(vector_of<T>(group, first + v), failed[v]);
    });
  }

 private:
  using Lower = DenseTransfer<T, Layout, Part::lower>;
  using Whole = DenseTransfer<T, Layout, Part::all>;
  using Vector = Simd<T>;
  static constexpr int n = Layout.rows;
  /// Each column waits for the square root and the division of the one before. Where transposing is
  /// too little other work, a second vector gives the core some.
  static constexpr int abreast = n < 4 ? 2 : 1;

  static SHOAL_INLINE int slot_of(int i, int j) { return i * n + j; }

  class Factor {
   public:
    SHOAL_INLINE Matrix<Vector> matrix() { return {entries_, n, n, n, 1}; }

    SHOAL_INLINE void load(const T* a) { Lower::load(a, entries_, slot_of); }

    SHOAL_INLINE void store(T* l, Part written) {
      if (written == Part::lower) return Lower::store(l, entries_, slot_of);
      SHOAL_UNROLL
      for (int slot = 0; slot < n * n; ++slot) {
        if (slot % n > slot / n) entries_[slot] = 0;
      }
      Whole::store(l, entries_, slot_of);
    }

   private:
    Vector entries_[n * n];
  };

  SHOAL_INLINE void conclude(const Group& members, bool failed) const {
    if (failed) [[unlikely]] {
      return factor_with_care(members);
    }
    store_integers(problem.info, members, Integers<T>(0));
  }

  SHOAL_NOINLINE void factor_with_care(const Group& members) const { general(members); }
};

}  // namespace shoal::detail::openmp
