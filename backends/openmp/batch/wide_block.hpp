// Moves several vectors of each entry at a time, between the batch layout and lanes.
#pragma once

#include <shoal/backends/openmp/batch/runs.hpp>
#include <shoal/backends/openmp/batch/scratch.hpp>
#include <shoal/backends/openmp/simd/shuffle.hpp>
#include <shoal/backends/openmp/simd/streaming.hpp>
#include <shoal/core/batch.hpp>

namespace shoal::detail::openmp {

/// Lanes for some rows of an operand, once for each of several vectors of neighbours. The
/// neighbours lie side by side, or are one matrix.
template <class Element>
class WideBlock {
  using T = std::remove_const_t<Element>;
  using Real = RealOf<T>;

 public:
  /// A cache line moves whole. Streamed in parts, with other lines between, it may reach memory so.
  static constexpr int vectors_per_line = larger<int>(cache_line_bytes / sizeof(Lanes<T>), 1);

  /// The vectors must fill whole cache lines.
  WideBlock(const MatrixBatch<Element>& operand, Index rows, Index vectors, Scratch& scratch)
      : operand_(operand),
        rows_(smaller(rows, operand.rows)),
        vectors_(vectors),
        pitch_(pitch_for(divide_rounding_up(entries(), vectors_per_line)) * vectors_per_line),
        lanes_(scratch.take<Lanes<T>>(vectors * pitch_)),
        offsets_(scratch.take<Index>(entries() + spare_offsets)) {
    if (scratch.is_measuring() || entries() == 0) return;
    for (Index k = 0; k < entries() + spare_offsets; ++k) {
      const Index entry = smaller(k, entries() - 1);
      offsets_[k] = Index{sizeof(T)} * (entry / operand.cols * operand.row_stride +
                                        entry % operand.cols * operand.col_stride);
    }
  }

  Matrix<Lanes<T>> operator[](Index vector) const {
    return {lanes_ + vector * pitch_, rows_, operand_.cols, operand_.cols, 1};
  }

  /// From one vector's block to the next one's.
  [[nodiscard]] Index pitch() const { return pitch_; }

  /// These move the block whose first row is `top`.
  void load(const Group& group, Index top = 0) const {
    if (operand_.member_stride() == 0) {
      for_each_vector<1>(group, top,
                         [](const T* run, Index, Lanes<T>& lanes) { lanes = in_every_lane(*run); });
    } else {
      for_each_vector<interleaved_entries>(
          group, top, [](const T* run, Index member, Lanes<T>& lanes) {
            lanes = load_consecutive<T>(reinterpret_cast<const Real*>(run + member));
          });
    }
    if (!operand_.conjugated) return;
    for (Index v = 0; v < vectors_; ++v)
      conjugate_in_place((*this)[v].top_rows(operand_.rows - top));
  }

  void store(const Group& group, Index top) const {
    for_each_vector<interleaved_entries>(
        group, top, [](T* run, Index member, const Lanes<T>& lanes) {
          store_consecutive<T>(reinterpret_cast<Real*>(run + member), lanes);
        });
  }

  /// One run at a time, since streaming to several in turn takes Zen 3 twice as long.
  void stream_out(const Group& group, Index top) const {
    for_each_vector<1>(group, top, [](T* run, Index member, const Lanes<T>& lanes) {
      Simd<Real> vectors[sizeof lanes / vector_bytes];
      store_consecutive<T>(reinterpret_cast<Real*>(vectors), lanes);
      auto* memory = reinterpret_cast<Simd<Real>*>(run + member);
      for (const Simd<Real>& vector : vectors) stream(reinterpret_cast<Real*>(memory++), vector);
    });
  }

  /// For the runs of a later `load`, or for one of several equal parts of them.
  [[nodiscard]] RunLookahead lookahead(const Group& group, Index top, Index part = 0,
                                       Index parts = 1) const {
    if (operand_.member_stride() == 0) return {};
    const Index count = entries_from(top);
    return {operand_.at(group.first).from(top, 0).data,
            {offsets_ + part * count / parts, offsets_ + (part + 1) * count / parts},
            vectors_ * Index{sizeof(Lanes<T>)}};
  }

 private:
  /// Prefetching looks past the last entry.
  static constexpr int spare_offsets = interleaved_entries;

  [[nodiscard]] Index entries() const { return rows_ * operand_.cols; }
  [[nodiscard]] Index entries_from(Index top) const {
    return smaller(rows_, operand_.rows - top) * operand_.cols;
  }

  /// Takes `Abreast` runs in turn, line by line. With several, it prefetches the runs after them,
  /// which for a small operand are the next group's.
  template <int Abreast, class Move>
  SHOAL_FLATTEN void for_each_vector(const Group& group, Index top, const Move& move) const {
    using Byte = std::conditional_t<std::is_const_v<Element>, const std::byte, std::byte>;
    Byte* const first = reinterpret_cast<Byte*>(operand_.at(group.first).from(top, 0).data);
    const auto run_of = [&](Index entry) {
      return reinterpret_cast<Element*>(first + offsets_[entry]);
    };
    const Index vectors = vectors_;  // Copied, since a store could change anything.
    const Index pitch = pitch_;
    const bool is_small = operand_.rows * operand_.cols <= most_entries_prefetched_by_group;
    in_pieces<Abreast>(entries_from(top), [&]<int Count>(Index entry, Constant<Count>) {
      Element* runs[Count];
      Element* later_runs[Count];
      SHOAL_UNROLL
      for (int k = 0; k < Count; ++k) {
        runs[k] = run_of(entry + k);
        later_runs[k] = is_small ? runs[k] + vectors * lane_count<T> : run_of(entry + k + Count);
      }
      Lanes<T>* lanes = lanes_ + entry;
      for (Index line = 0; line < vectors;
           line += vectors_per_line, lanes += vectors_per_line * pitch) {
        SHOAL_UNROLL
        for (int k = 0; k < Count; ++k) {
          if (Abreast > 1) prefetch<sizeof(Lanes<T>)>(later_runs[k] + line * lane_count<T>);
          SHOAL_UNROLL
          for (int v = 0; v < vectors_per_line; ++v)
            move(runs[k], (line + v) * lane_count<T>, lanes[v * pitch + k]);
        }
      }
    });
  }

  MatrixBatch<Element> operand_;
  Index rows_;
  Index vectors_;
  Index pitch_;
  Lanes<T>* lanes_;
  /// Of each entry's run from the first one's, in bytes.
  Index* offsets_;
};

}  // namespace shoal::detail::openmp
