// Cholesky in registers, for small real matrices in a dense layout.
#pragma once

#include <shoal/backends/openmp/batch/dense_groups.hpp>
#include <shoal/backends/openmp/batch/transfer.hpp>
#include <shoal/backends/openmp/lanes/cholesky.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors. Its arithmetic must stay that of `cholesky`, which serves the
/// matrices that are left over.
template <class T, DenseLayout Layout>
struct DenseCholeskyWorker {
  const CholeskyProblem<T>& problem;
  Scratch& scratch;

  /// Each column waits for the square root and the division of the one before. Starting a vector
  /// before the previous one is finished gives the core other work meanwhile.
  SHOAL_FLATTEN void operator()(const Group& group) const {
    const T* const a = problem.a.at(group.first).data;
    T* const l = problem.l.at(group.first).data;
    const int last = group.size / lane_count<T> - 1;
    Factor current = start(a);
    for (int vector = 0; vector < last; ++vector) {
      const Factor next = start(a + (vector + 1) * Lower::step);
      finish(current, l + vector * Lower::step, vector_of<T>(group, vector));
      current.copy_from(next);
    }
    finish(current, l + last * Lower::step, vector_of<T>(group, last));
  }

 private:
  using Lower = DenseTransfer<T, Layout, Part::lower>;
  using Whole = DenseTransfer<T, Layout, Part::all>;
  static constexpr int n = Layout.rows;

  struct Factor {
    Simd<T> entries[n * n];
    Integers<T> screened;

    SHOAL_INLINE Matrix<Simd<T>> matrix() { return {entries, n, n, n, 1}; }

    /// Entry by entry: GCC makes a call to memcpy of so large an assignment, and spills for it.
    SHOAL_INLINE void copy_from(const Factor& other) {
      SHOAL_UNROLL
      for (int slot = 0; slot < n * n; ++slot) {
        if (slot % n <= slot / n) entries[slot] = other.entries[slot];
      }
      screened = other.screened;
    }
  };

  static SHOAL_INLINE int slot_of(int i, int j) { return i * n + j; }

  static SHOAL_INLINE Factor start(const T* a) {
    Factor factor;
    Lower::prefetch(a);
    Lower::load(a, factor.entries, slot_of);
    factor.screened = verdict_on(largest_entry(factor.matrix(), Part::lower));
    SHOAL_UNROLL
    for (int j = 0; j < n / 2; ++j) lane::cholesky_column(factor.matrix(), j);
    return factor;
  }

  SHOAL_INLINE void finish(Factor& factor, T* l, const Group& members) const {
    SHOAL_UNROLL
    for (int j = n / 2; j < n; ++j) lane::cholesky_column(factor.matrix(), j);
    zero_above_diagonal(factor.matrix());
    const Integers<T> info = first_of(factor.screened, first_zero_on_diagonal(factor.matrix()));
    store_integers(problem.info, members, info);
    if (any(info != 0)) [[unlikely]] {
      SHOAL_UNROLL
      for (Simd<T>& entry : factor.entries)
        entry = select(info == 0, entry, not_a_number<Simd<T>>());
    }
    if (problem.written == Part::lower) {
      Lower::store(l, factor.entries, slot_of);
    } else {
      Whole::prefetch(l);  // In place, `start` has done so.
      Whole::store(l, factor.entries, slot_of);
    }
  }
};

}  // namespace shoal::detail::openmp
