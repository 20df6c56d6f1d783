// A crew is the threads that work on one matrix in shared memory, from one to a whole block. Its
// size is chosen at run time, so that one kernel serves every shape.
#pragma once

#include <shoal/backends/cuda/orthogonal_tuning.hpp>
#include <shoal/backends/cuda/thread/steps.cuh>
#include <shoal/backends/cuda/thread/strided_matrix.cuh>
#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// A thread's part of a matrix: a range of rows, in every `cols_apart`-th column from `first_col`.
struct Share {
  int begin;
  int end;
  int first_col;
  int cols_apart;
  /// The lanes with the other rows of these columns differ from this one in this bit and above.
  int partner_bit;
};

/// Every crew of a block must take the same path through whatever synchronises or communicates.
struct Crew {
  /// In the block, as `rotated_thread` numbers them.
  int thread;
  int size;
  int rank;
  /// This crew, among the block's.
  int number;

  SHOAL_DEVICE explicit Crew(CrewShape shape)
      : thread(static_cast<int>(rotated_thread() & (shape.threads() - 1))),
        size(shape.size),
        rank(thread & (size - 1)),
        number(static_cast<int>(threadIdx.x >> log2_of(size))) {}

  SHOAL_DEVICE void sync() const {
    if (size > warp_size) return __syncthreads();
    Warp::sync();
  }

  /// The part of the crew in this warp. Each warp makes a reduction for itself, which is quicker
  /// than to hear of it from the others.
  SHOAL_DEVICE Crew in_warp() const {
    Crew part = *this;
    part.size = smaller(size, +warp_size);
    part.rank = rank & (warp_size - 1);
    return part;
  }

  /// Over the lanes of `in_warp()` that differ in `first_bit` and above.
  template <class T>
  SHOAL_DEVICE T sum(T value, int first_bit = 1) const {
    SHOAL_UNROLL
    for (int bit = 1; bit < warp_size; bit *= 2) {
      if (bit >= size) break;
      if (bit >= first_bit) value += Warp::exchange(value, bit);
    }
    return value;
  }

  /// Over the lanes of `in_warp()`.
  SHOAL_DEVICE int largest(int value) const {
#pragma unroll 1
    for (int bit = 1; bit < in_warp().size; bit *= 2) {
      value = larger(value, Warp::exchange(value, bit));
    }
    return value;
  }

  template <class Visit>
  SHOAL_DEVICE void for_own(int begin, int end, const Visit& visit) const {
#pragma unroll 1
    for (int i = begin + rank; i < end; i += size) visit(i);
  }

  /// Threads take a column each. If some are left over, those of a warp divide the rows too, in
  /// multiples of four.
  SHOAL_DEVICE Share share_of(int rows, int cols) const {
    const Crew warp = in_warp();
    if (size < 2 * cols || rows < 8) return {0, rows, rank, size, warp.size};
    const int split_bits = smaller(log2_of(size) - log2_of(2 * larger(cols, 1) - 1),
                                   log2_of(smaller(warp.size, rows / 4)));
    const int across_bits = log2_of(warp.size) - split_bits;
    const int across = 1 << across_bits;
    const int height = (((rows - 1) >> (split_bits + 2)) + 1) * 4;
    const int begin = (warp.rank >> across_bits) * height;
    return {begin, smaller(begin + height, rows), rank / warp_size * across + (rank & (across - 1)),
            size >> split_bits, across};
  }

  template <class Visit>
  SHOAL_DEVICE void for_own_entries(int rows, int cols, const Visit& visit) const {
    const Share share = share_of(rows, cols);
#pragma unroll 1
    for (int j = share.first_col; j < cols; j += share.cols_apart) {
#pragma unroll 2
      for (int i = share.begin; i < share.end; ++i) visit(i, j);
    }
  }

 private:
  /// Rounded down.
  static SHOAL_DEVICE int log2_of(int count) { return 31 - __clz(count); }
};

}  // namespace shoal::detail::cuda
