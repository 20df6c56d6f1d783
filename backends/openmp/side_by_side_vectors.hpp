// Matrices times vectors in the batch layout. Each entry of a matrix is used once, so it is read
// where it lies, up to a page of neighbours at a time.
#pragma once

#include <shoal/backends/openmp/side_by_side_products.hpp>

namespace shoal::detail::openmp {

/// Takes groups of whole vectors, and makes one entry of all their results at a time.
template <class T>
struct SideBySideVectorsWorker {
  using Real = RealOf<T>;
  static constexpr Index most_vectors = page_bytes / sizeof(Lanes<T>);

  const GemmProblem<T>& given;
  Scratch& scratch;
  GemmProblem<T> problem = with_small_b(given);
  Lanes<T>* sums = scratch.take<Lanes<T>>(most_vectors);

  SHOAL_FLATTEN void operator()(const Group& group) const {
    const Index vectors = group.size / lane_count<T>;
    for (Index i = 0; i < problem.c.rows; ++i) {
      std::fill_n(sums, vectors, Lanes<T>(0));
      in_pieces<interleaved_entries>(problem.a.cols, [&]<int Terms>(Index p, Constant<Terms>) {
        add_terms<Terms>(group, i, p);
      });
      finish(&problem.c.at(group.first)[i], vectors);
    }
  }

 private:
  static SHOAL_INLINE Lanes<T> load(const T* memory, bool conjugated) {
    const Lanes<T> stored = load_consecutive<T>(reinterpret_cast<const Real*>(memory));
    return conjugated ? conjugate(stored) : stored;
  }

  /// Where to prefetch entry (i, j) of A. Past a row's end comes the next row, or the next group.
  [[nodiscard]] const T* later_run(const Group& group, Index i, Index j) const {
    const Matrix<const T> a = problem.a.at(group.first);
    if (j < a.cols) return &a(i, j);
    const Index p = smaller(j - a.cols, a.cols - 1);
    return i + 1 < a.rows ? &a(i + 1, p) : &a(0, p) + group.size;
  }

  /// Adds the terms of row i from column p on to the sums.
  template <int Terms>
  SHOAL_INLINE void add_terms(const Group& group, Index i, Index p) const {
    const Matrix<const T> a = problem.a.at(group.first).from(i, p);
    const Matrix<const T> x = problem.b.at(group.first).from(p, 0);
    // The rounding of complex terms depends on the factors' order, so that stays as it was given.
    const bool was_turned = is_complex<T> && given.c.rows == 1;
    const T* later[Terms];
    SHOAL_UNROLL
    for (int k = 0; k < Terms; ++k) later[k] = later_run(group, i, p + interleaved_entries + k);

    Lanes<T>* place = sums;
    for (Index member = 0, size = group.size; member < size; member += lane_count<T>, ++place) {
      Lanes<T> sum = *place;
      SHOAL_UNROLL
      for (int k = 0; k < Terms; ++k) {
        prefetch<sizeof(Lanes<T>)>(later[k] + member);
        const Lanes<T> weight = load(&a(0, k) + member, a.conjugated);
        const Lanes<T> entry = load(&x[k] + member, x.conjugated);
        was_turned ? add_product(sum, entry, weight) : add_product(sum, weight, entry);
      }
      *place = sum;
    }
  }

  SHOAL_INLINE void finish(T* run, Index vectors) const {
    for (Index v = 0; v < vectors; ++v, run += lane_count<T>) {
      Lanes<T> old = problem.beta == T(0) ? Lanes<T>(0) : load(run, false);
      apply_coefficients(problem.alpha, {&sums[v], 1, 1, 1, 1}, problem.beta, {&old, 1, 1, 1, 1});
      store_consecutive<T>(reinterpret_cast<Real*>(run), sums[v]);
    }
  }
};

/// Computes the products that fill whole vectors, if they are long batches of large enough
/// matrices. Returns how far it got along the first batch dimension.
template <class T>
Index multiply_vectors_side_by_side(const Queue& queue, GemmProblem<T> problem,
                                    Index work_per_matrix) {
  using Worker = SideBySideVectorsWorker<T>;
  const GemmProblem<T> upright = with_small_b(problem);
  if (upright.c.cols != 1 || upright.a.rows * upright.a.cols < least_entries_read_in_place ||
      problem.a.member_stride() != 1 || problem.b.member_stride() != 1 ||
      problem.c.member_stride() != 1) {
    return 0;
  }
  Index& count = problem.batch.extents[0];
  if (count * Index{sizeof(T)} < least_run_bytes) return 0;
  count -= count % lane_count<T>;
  // Shorter runs leave enough of them for every thread.
  Index capacity = Worker::most_vectors * lane_count<T>;
  while (problem.batch.group_count(static_cast<int>(capacity)) <
         least_runs_per_thread * queue.threads) {
    capacity /= 2;
    if (capacity * Index{sizeof(T)} < least_run_bytes) return 0;
  }
  for_each_group<WithEpilogue<Worker, T>>(queue, problem, {capacity, work_per_matrix});
  return count;
}

}  // namespace shoal::detail::openmp
