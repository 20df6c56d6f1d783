// The shapes of the kernels for QR, eigh and svd, as plain values. They were measured on Hopper.
#pragma once

#include <bit>

#include <shoal/backends/cuda/tuning.hpp>

namespace shoal::detail::cuda {

enum class Orthogonal { qr, eigh, svd };

/// The size classes whose work fits in registers.
template <class T>
constexpr int small_size_classes(Orthogonal kind) {
  return (kind == Orthogonal::qr ? 6 : 4) - (sizeof(T) == 16 ? 1 : 0);
}

struct SmallTuning {
  /// The threads that work on a matrix, and the matrices of a block.
  int lanes;
  int members;
  /// Blocks that a multiprocessor must be able to hold, which caps the registers of a thread.
  int resident_blocks;
  /// Steps of a factorisation that share their code.
  int steps_at_once;
  /// Only QR divides a column among several.
  int lanes_per_column;
};

template <class T>
constexpr SmallTuning small_tuning(Orthogonal kind, int size_class) {
  // clang-format off
  constexpr SmallTuning table[][6][4] = {
      {  // qr
          {{  1, 128, 8,  1, 1}, {  1, 64, 10,  1, 1}, {  1, 64, 10,  1, 1}, {  1, 64, 6, 1, 1}},  // 4
          {{  1, 32, 16,  1, 1}, {  1, 32,  8,  1, 1}, {  2, 32,  6,  1, 1}, {  4, 16, 6, 1, 1}},  // 8
          {{  4, 16,  8,  1, 1}, {  8,  8,  8,  2, 1}, {  8,  8,  8,  2, 1}, { 16,  4, 6, 2, 2}},  // 16
          {{ 16,  8,  4,  4, 1}, { 32,  4,  4,  4, 2}, { 32,  4,  4,  4, 2}, { 32,  2, 4, 4, 4}},  // 32
          {{ 64,  1,  8, 16, 4}, { 64,  2,  2,  8, 4}, {128,  1,  4,  8, 4}, {256,  1, 2, 8, 8}},  // 64
          {{256,  1,  2, 16, 4}, {256,  1,  1, 16, 8}, {256,  1,  1, 16, 8}, {}},                  // 128
      },
      {  // eigh
          {{ 1, 128, 8, 1, 1}, { 1, 64, 10, 1, 1}, { 1, 32, 20, 1, 1}, { 1, 64, 6, 1, 1}},  // 4
          {{ 1,  64, 8, 1, 1}, { 1, 32,  8, 1, 1}, { 1, 32,  8, 1, 1}, { 4, 16, 6, 1, 1}},  // 8
          {{ 4,  16, 8, 1, 1}, { 8,  8,  8, 2, 1}, { 8,  8,  8, 2, 1}, {16,  8, 2, 4, 1}},  // 16
          {{16,   4, 8, 4, 1}, {16,  4,  4, 4, 1}, {16,  4,  4, 4, 1}, {}},              // 32
      },
      {  // svd
          {{ 1, 32, 24, 1, 1}, { 1, 32, 16, 1, 1}, { 1, 32, 16, 1, 1}, { 2, 32, 8, 1, 1}},  // 4
          {{ 1, 32, 12, 1, 1}, { 2, 32,  6, 1, 1}, { 2, 32,  6, 1, 1}, { 8, 16, 4, 2, 1}},  // 8
          {{ 4, 32,  3, 2, 1}, { 8, 16,  3, 4, 1}, { 8, 16,  3, 4, 1}, {16,  8, 3, 4, 1}},  // 16
          {{16,  8,  3, 4, 1}, {32,  4,  3, 8, 1}, {32,  4,  3, 8, 1}, {}},              // 32
      },
  };
  // clang-format on
  return table[static_cast<int>(kind)][size_class][scalar_column<T>];
}

/// A kernel in registers takes as long for a narrow matrix as for a square one of its class.
constexpr bool is_worth_padding(Index rows, Index cols, int order) {
  return order <= largest_order_in_registers || 3 * rows * cols > Index{order} * order;
}

/// A block of `members` crews of `size` threads. Both are powers of two, and fill whole warps.
struct CrewShape {
  int size;
  int members;

  SHOAL_INLINE int threads() const { return size * members; }
};

inline constexpr int largest_crew = 256;
inline constexpr int largest_crew_order = 128;

/// For a matrix of this shape. The batch has no say, since the size sets the order of the sums.
template <class T>
CrewShape crew_shape(Orthogonal kind, Index rows, Index cols) {
  constexpr bool is_narrow = sizeof(T) == 4;
  constexpr int lines_per_thread = 4;
  const int entries_per_thread = is_narrow || kind == Orthogonal::eigh ? 96 : 48;
  const Index wanted = larger(divide_rounding_up(rows * cols, entries_per_thread),
                              divide_rounding_up(larger(rows, cols), lines_per_thread));
  const int size =
      smaller(static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted))), largest_crew);
  const int least_threads = is_narrow && size >= warp_size ? 128 : 64;
  return {size, larger(1, least_threads / size)};
}

/// How many of its right-hand sides lstsq takes at a time.
inline int lstsq_columns_at_once(CrewShape crews, Index cols) {
  return static_cast<int>(smaller<Index>(cols, std::clamp(crews.size, 4, 32)));
}

/// The most that apply_q holds of each system's B, beside its reflectors.
inline constexpr Index apply_q_block_bytes = Index{64} * 1024;

}  // namespace shoal::detail::cuda
