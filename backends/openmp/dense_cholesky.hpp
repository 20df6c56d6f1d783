// Cholesky in registers, for small real matrices in a dense layout.
#pragma once

#include <shoal/backends/openmp/dense_transfer.hpp>
#include <shoal/backends/openmp/groups.hpp>
#include <shoal/core/lane/cholesky.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors. Its arithmetic must stay that of `lane::cholesky`, which serves
/// the matrices that are left over.
template <class T, DenseLayout Layout>
class DenseCholeskyWorker {
 public:
  using Scalar = T;

  explicit DenseCholeskyWorker(const CholeskyProblem<T>& problem) : problem_(problem) {}

  /// Each column waits for the square root and the division of the one before. Starting a vector
  /// before the previous one is finished gives the core other work meanwhile.
  void operator()(const Group& group) const {
    const T* const a = problem_.a.at(group.first).data;
    T* const l = problem_.l.at(group.first).data;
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
  static constexpr int above_diagonal = lane::packed_size(n);

  struct Factor {
    Simd<T> slots[above_diagonal + 1];
    lane::CholeskyVerdict<Simd<T>> verdict;

    /// Slot by slot: GCC makes a call to memcpy of so large an assignment, and spills for it.
    SHOAL_INLINE void copy_from(const Factor& other) {
      SHOAL_UNROLL
      for (int slot = 0; slot <= above_diagonal; ++slot) slots[slot] = other.slots[slot];
      verdict = other.verdict;
    }
  };

  static SHOAL_INLINE int slot_of(int i, int j) {
    return j <= i ? lane::packed(i, j) : above_diagonal;
  }

  static SHOAL_INLINE Factor start(const T* a) {
    Factor factor;
    factor.slots[above_diagonal] = 0;
    Lower::prefetch(a);
    Lower::load(a, factor.slots, slot_of);
    SHOAL_UNROLL
    for (int j = 0; j < n / 2; ++j) lane::cholesky_column(factor.slots, n, j, factor.verdict);
    return factor;
  }

  SHOAL_INLINE void finish(Factor& factor, T* l, const Group& members) const {
    SHOAL_UNROLL
    for (int j = n / 2; j < n; ++j) lane::cholesky_column(factor.slots, n, j, factor.verdict);
    const Simd<T> info = factor.verdict.info();
    if (store_info(problem_.info, members, info)) [[unlikely]] {
      SHOAL_UNROLL
      for (Simd<T>& slot : factor.slots) slot = select(info == 0, slot, not_a_number<Simd<T>>());
    }
    if (problem_.written == Part::lower) {
      Lower::store(l, factor.slots, slot_of);
    } else {
      Whole::prefetch(l);  // In place, `start` has done so.
      Whole::store(l, factor.slots, slot_of);
    }
  }

  const CholeskyProblem<T>& problem_;
};

/// Factors the matrices that fill whole vectors, if A and L have the same dense layout. Returns how
/// far it got along the first batch dimension.
template <std::floating_point T>
Index factor_dense_vectors(const Queue& queue, const CholeskyProblem<T>& problem) {
  BatchShape whole = problem.batch;
  whole.extents[0] -= whole.extents[0] % lane_count<T>;
  const bool served = with_dense_layout(problem.a, [&]<DenseLayout Layout>() {
    if (!Layout.describes(problem.l)) return false;
    for_each_group<DenseCholeskyWorker<T, Layout>, pipelined_vectors>(queue, whole, Layout.size(),
                                                                      problem);
    return true;
  });
  return served ? whole.extents[0] : 0;
}

}  // namespace shoal::detail::openmp
