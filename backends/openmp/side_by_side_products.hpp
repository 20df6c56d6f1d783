// Products in the batch layout. Each entry of a matrix lies on a page of its own there, and they
// are too little work to hide that. So several vectors of an entry move at a time.
#pragma once

#include <algorithm>
#include <bit>

#include <shoal/backends/openmp/batch/groups.hpp>
#include <shoal/backends/openmp/lanes/product.hpp>
#include <shoal/backends/openmp/matrix/product.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>

namespace shoal::detail::openmp {

/// Lanes for a block of an operand, once for each of several vectors of neighbours.
template <class T>
class WideBlock {
  using Real = RealOf<T>;

 public:
  WideBlock(Index rows, Index cols, Index vectors, Scratch& scratch)
      : vectors_(vectors),
        pitch_(pitch_for(rows * pitch_for(cols))),
        first_{scratch.take<Lanes<T>>(vectors * pitch_), rows, cols, pitch_for(cols), 1} {}

  Matrix<Lanes<T>> operator[](Index vector) const {
    Matrix<Lanes<T>> lanes = first_;
    lanes.data += vector * pitch_;
    return lanes;
  }

  /// Neighbours lie side by side, or are one matrix.
  void load(const Matrix<const T>& first, bool is_shared) const {
    for_each_vector(first, [&](const T* entry, Index member, Lanes<T>& lanes) {
      lanes = is_shared ? in_every_lane(*entry)
                        : load_consecutive<T>(reinterpret_cast<const Real*>(entry + member));
      if (first.conjugated) lanes = conjugate(lanes);
    });
  }

  void store(const Matrix<T>& first) const {
    for_each_vector(first, [](T* entry, Index member, const Lanes<T>& lanes) {
      store_consecutive<T>(reinterpret_cast<Real*>(entry + member), lanes);
    });
  }

  void stream_to(const Matrix<T>& first) const {
    for_each_vector</*Prefetch=*/false>(first, [](T* entry, Index member, const Lanes<T>& lanes) {
      Simd<Real> vectors[sizeof lanes / vector_bytes];
      store_consecutive<T>(reinterpret_cast<Real*>(vectors), lanes);
      auto* memory = reinterpret_cast<Simd<Real>*>(entry + member);
      for (const Simd<Real>& vector : vectors) stream(reinterpret_cast<Real*>(memory++), vector);
    });
  }

 private:
  template <bool Prefetch = true, class Element, class Move>
  SHOAL_INLINE void for_each_vector(Matrix<Element> memory, const Move& move) const {
    WideBlock block = *this;  // Copied, since a store could change anything.
    if (distance_of(memory.row_stride) < distance_of(memory.col_stride)) {
      memory = memory.transposed();
      block.first_ = first_.transposed();
    }
    const Index ahead = memory.cols >= prefetch_entries
                            ? prefetch_entries * memory.col_stride
                            : prefetch_entries / larger<Index>(memory.cols, 1) * memory.row_stride;
    for (Index i = 0; i < memory.rows; ++i) {
      for (Index j = 0; j < memory.cols; ++j) {
        for (Index v = 0; v < block.vectors_; ++v) {
          if (Prefetch) prefetch<sizeof(Lanes<T>)>(&memory(i, j) + ahead + v * lane_count<T>);
          move(&memory(i, j), v * lane_count<T>, block[v](i, j));
        }
      }
    }
  }

  Index vectors_;
  Index pitch_;
  Matrix<Lanes<T>> first_;
};

/// B is held whole, so in a product of a vector and a matrix it should be the vector.
template <class T>
GemmProblem<T> with_small_b(const GemmProblem<T>& problem) {
  return problem.c.rows == 1 ? problem.transposed() : problem;
}

template <class T>
Index side_by_side_vectors(const GemmProblem<T>& problem) {
  const Index entries =
      problem.b.rows * problem.b.cols + strip_rows * (problem.a.cols + problem.c.cols);
  const Index fitting = side_by_side_bytes / (entries * sizeof(Lanes<T>));
  return std::clamp<Index>(std::bit_floor<std::size_t>(fitting), 256 / vector_bytes,
                           2048 / vector_bytes);
}

/// Takes full groups. B stays in scratch memory while strips of A and C pass by.
template <class T>
struct SideBySideWorker {
  const GemmProblem<T>& given;
  Scratch& scratch;
  GemmProblem<T> problem = with_small_b(given);
  Index vectors = side_by_side_vectors(problem);
  bool reads_c = problem.beta != T(0);
  bool streams = is_worth_streaming(problem, cache_line_bytes);
  WideBlock<T> a{strip_rows, problem.a.cols, vectors, scratch};
  WideBlock<T> b{problem.b.rows, problem.b.cols, vectors, scratch};
  WideBlock<T> sums{strip_rows, problem.c.cols, vectors, scratch};
  WideBlock<T> old_c{reads_c ? strip_rows : 0, problem.c.cols, vectors, scratch};

  void operator()(const Group& group) const {
    b.load(problem.b.at(group.first), problem.b.member_stride() == 0);
    for (Index i = 0; i < problem.c.rows; i += strip_rows) {
      const Matrix<T> c = problem.c.at(group.first).from(i, 0).top_rows(strip_rows);
      a.load(problem.a.at(group.first).from(i, 0).top_rows(c.rows), problem.a.member_stride() == 0);
      if (reads_c) old_c.load(c.read_only(), false);
      for (Index v = 0; v < vectors; ++v) {
        const Matrix<Lanes<T>> strip = sums[v].top_rows(c.rows);
        if (given.c.rows == 1) {  // The rounding of complex terms depends on the factors' order.
          multiply(b[v].transposed(), a[v].transposed(), strip.transposed());
        } else {
          multiply(a[v], b[v], strip);
        }
        apply_coefficients(problem.alpha, strip, problem.beta, old_c[v]);
      }
      streams ? sums.stream_to(c) : sums.store(c);
    }
    if (streams) finish_streaming();
  }
};

/// Computes the products that fill whole groups, if their layout suits. Returns how far it got
/// along the first batch dimension.
template <class T>
Index multiply_side_by_side(const Queue& queue, GemmProblem<T> problem, Index work_per_matrix) {
  const auto suits = [](Index stride) { return stride == 0 || stride == 1; };
  if (!suits(problem.a.member_stride()) || !suits(problem.b.member_stride()) ||
      problem.c.member_stride() != 1) {
    return 0;
  }
  if (entries_of(problem) <= max_prefetched_streams) return 0;
  const Index capacity = side_by_side_vectors(with_small_b(problem)) * lane_count<T>;
  Index& count = problem.batch.extents[0];
  count -= count % capacity;
  if (count > 0) for_each_group<SideBySideWorker<T>>(queue, problem, {capacity, work_per_matrix});
  return count;
}

}  // namespace shoal::detail::openmp
