// Moves several vectors of each entry at a time, between the batch layout and lanes.
#pragma once

#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>

namespace shoal::detail::openmp {

enum class Arrangement {
  /// The vectors of one entry lie together, and its place in the next group is prefetched.
  by_entry,
  /// The entries of one vector lie together, and a later entry is prefetched.
  by_vector,
};

/// Lanes for a block of an operand, once for each of several vectors of neighbours.
template <class T>
class WideBlock {
  using Real = RealOf<T>;

 public:
  /// A cache line moves whole. Streamed in parts, with other lines between, it may reach memory so.
  static constexpr int vectors_per_line = larger<int>(cache_line_bytes / sizeof(Lanes<T>), 1);

  /// The vectors must fill whole cache lines. Arranged by entry, each entry takes one more line.
  WideBlock(Index rows, Index cols, Index vectors, Arrangement arrangement, Scratch& scratch)
      : vectors_(vectors), arrangement_(arrangement) {
    if (arrangement == Arrangement::by_entry) {
      const Index run = vectors + vectors_per_line;
      pitch_ = 1;
      first_ = {scratch.take<Lanes<T>>(rows * cols * run), rows, cols, cols * run, run};
    } else {
      pitch_ = pitch_for(rows * pitch_for(cols));
      first_ = {scratch.take<Lanes<T>>(vectors * pitch_), rows, cols, pitch_for(cols), 1};
    }
  }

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
  template <class Element>
  [[nodiscard]] Index prefetch_distance(const Matrix<Element>& memory) const {
    if (arrangement_ == Arrangement::by_entry) return vectors_ * lane_count<T>;
    if (memory.cols >= prefetch_entries) return prefetch_entries * memory.col_stride;
    return prefetch_entries / larger<Index>(memory.cols, 1) * memory.row_stride;
  }

  template <bool Prefetch = true, class Element, class Move>
  SHOAL_INLINE void for_each_vector(Matrix<Element> memory, const Move& move) const {
    WideBlock block = *this;  // Copied, since a store could change anything.
    if (distance_of(memory.row_stride) < distance_of(memory.col_stride)) {
      memory = memory.transposed();
      block.first_ = first_.transposed();
    }
    const Index ahead = prefetch_distance(memory);
    for (Index i = 0; i < memory.rows; ++i) {
      for (Index first = 0; first < memory.cols; first += interleaved_entries) {
        const Index end = smaller(first + interleaved_entries, memory.cols);
        for (Index line = 0; line < block.vectors_; line += vectors_per_line) {
          for (Index j = first; j < end; ++j) {
            if (Prefetch) prefetch<sizeof(Lanes<T>)>(&memory(i, j) + ahead + line * lane_count<T>);
            SHOAL_UNROLL
            for (int k = 0; k < vectors_per_line; ++k) {
              move(&memory(i, j), (line + k) * lane_count<T>, block[line + k](i, j));
            }
          }
        }
      }
    }
  }

  Index vectors_;
  Arrangement arrangement_;
  Index pitch_;
  Matrix<Lanes<T>> first_;
};

}  // namespace shoal::detail::openmp
