#pragma once

#include <shoal/backends/cuda/block/walk.cuh>

namespace shoal::detail::cuda {

/// A block's matrices in shared memory, row after row. The caller synchronises.
template <class Size>
class alignas(16) Tile {
  using T = typename Size::Scalar;
  static constexpr int order = Size::order;

 public:
  // One packet of padding puts neighbouring rows, and neighbouring matrices, in different banks.
  static constexpr int pitch = order > packet_size<T> ? order + packet_size<T> : order;
  static constexpr int matrix_pitch = order * pitch + packet_size<T>;

  __device__ T* row(int member, int i) { return entries_ + member * matrix_pitch + i * pitch; }

  /// Everything outside the part, the matrix or the group becomes zero.
  __device__ void load(const MatrixBatch<const T>& batch, const Group& group, Walk walk,
                       Part part = Part::all) {
    const Line line = line_of_thread<Size>(walk);
    const GlobalLine<const T> source = line.in(batch, group, part);
    // All of a round's loads are in flight before the first is waited for.
    constexpr int per_round = smaller<int>(order, 256 / sizeof(T));
    SHOAL_UNROLL
    for (int first = 0; first < order; first += per_round) {
      T values[per_round];
      SHOAL_UNROLL
      for (int k = 0; k < per_round; ++k) values[k] = source.load(first + k);
      SHOAL_UNROLL
      for (int k = 0; k < per_round; ++k) entry(line, first + k) = values[k];
    }
  }

  __device__ void store(const MatrixBatch<T>& batch, const Group& group, Walk walk, Part part) {
    const Line line = line_of_thread<Size>(walk);
    const GlobalLine<T> destination = line.in(batch, group, part);
    SHOAL_UNROLL
    for (int place = 0; place < order; ++place) destination.store(place, entry(line, place));
  }

  __device__ T& entry(const Line& line, int place) {
    T* const first = row(line.member, 0) + line.index * (line.is_row ? pitch : 1);
    return first[place * (line.is_row ? 1 : pitch)];
  }

 private:
  T entries_[Size::matrices * matrix_pitch];
};

}  // namespace shoal::detail::cuda
