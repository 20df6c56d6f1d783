// The shapes of the kernels, as plain values. They were measured on Hopper.
#pragma once

#include <algorithm>
#include <cstddef>

#include <shoal/backends/cuda/architecture.hpp>
#include <shoal/core/complex.hpp>
#include <shoal/core/half.hpp>

namespace shoal::detail::cuda {

/// The tables have a column for float, double, complex<float> and complex<double>.
template <class T>
inline constexpr int scalar_column = sizeof(RealOf<T>) / 8 + (is_complex<T> ? 2 : 0);

inline constexpr int solver_size_classes = 6;

/// The largest order of a class. 128×128 of complex<double> would not fit in shared memory.
constexpr int size_class_order(int size_class, std::size_t scalar_bytes) {
  return size_class == solver_size_classes - 1 && scalar_bytes == 16 ? 96 : 4 << size_class;
}

/// Larger matrices are factored a panel at a time.
inline constexpr int largest_order_in_registers = 32;
inline constexpr int panel_width = 16;

/// Operations that are tuned alike.
enum class Family {
  /// Cholesky's method, and the solves from given factors.
  no_pivoting,
  pivoting,
  inverse,
};

struct SolverTuning {
  /// The threads whose registers hold a matrix, or a panel of a larger one.
  int lanes;
  /// The matrices and the threads of a block.
  int members;
  int threads;
  /// Blocks that a multiprocessor must be able to hold, which caps the registers of a thread.
  int resident_blocks;
};

template <class T>
constexpr SolverTuning solver_tuning(Family family, int size_class) {
  // clang-format off
  constexpr SolverTuning table[][solver_size_classes][4] = {
      {  // no_pivoting
          {{  1, 128, 128,  8}, {  1, 128, 128,  8}, {  1, 128, 128,  8}, {  1, 128, 128,  5}},  // 4
          {{  1,  64,  64, 10}, {  1,  32,  32, 12}, {  1,  32,  32, 12}, {  4,  32, 128,  5}},  // 8
          {{  8,  16, 128,  7}, {  8,  16, 128,  4}, {  8,  16, 128,  5}, { 16,   8, 128,  4}},  // 16
          {{  8,   8,  64,  6}, { 16,   8, 128,  3}, { 16,   4,  64,  6}, { 32,   2,  64,  5}},  // 32
          {{ 32,   1,  64, 12}, { 32,   2, 128,  3}, { 32,   2, 128,  3}, { 32,   1, 128,  3}},  // 64
          {{ 32,   1, 128,  3}, { 32,   1, 256,  1}, { 32,   1, 256,  1}, { 32,   1, 256,  1}},  // 128
      },
      {  // pivoting
          {{  1, 128, 128,  8}, {  1, 128, 128,  6}, {  1, 128, 128,  6}, {  1, 128, 128,  4}},  // 4
          {{  1,  64,  64, 10}, {  1,  32,  32, 10}, {  1,  32,  32, 10}, {  4,  32, 128,  4}},  // 8
          {{  8,   8,  64, 16}, {  8,  16, 128,  4}, {  8,   8,  64,  9}, { 16,   8, 128,  4}},  // 16
          {{ 32,   4, 128,  7}, { 32,   4, 128,  4}, { 32,   2,  64,  9}, { 32,   2,  64,  5}},  // 32
          {{ 64,   1,  64, 12}, { 32,   2, 128,  3}, { 32,   2, 128,  3}, { 64,   1,  64,  3}},  // 64
          {{128,   1, 128,  3}, {128,   1, 128,  1}, {128,   1, 128,  1}, {128,   1, 128,  1}},  // 128
      },
      {  // inverse
          {{  1, 128, 128,  8}, {  1, 128, 128,  6}, {  1, 128, 128,  6}, {  2,  64, 128,  5}},  // 4
          {{  2,  64, 128,  7}, {  4,  32, 128,  7}, {  4,  32, 128,  7}, {  4,  32, 128,  4}},  // 8
          {{  8,  16, 128,  7}, {  8,  16, 128,  4}, {  8,  16, 128,  4}, { 16,   8, 128,  4}},  // 16
          {{ 16,   8, 128,  4}, { 32,   4, 128,  4}, { 32,   4, 128,  4}, { 32,   2,  64,  5}},  // 32
          {{ 32,   1,  64, 12}, { 32,   2, 128,  3}, { 32,   2, 128,  3}, { 64,   1,  64,  3}},  // 64
          {{128,   1, 128,  3}, {128,   1, 128,  1}, {128,   1, 128,  1}, {128,   1, 128,  1}},  // 128
      },
  };
  // clang-format on
  return table[static_cast<int>(family)][size_class][scalar_column<T>];
}

/// A block makes one tile of C in each of `members` matrices, `depth` terms at a time, with up to
/// `stages` such slices in shared memory. A tile is divided into parts, each held by `lanes` lanes.
/// A whole warp uses the tensor cores.
struct ProductTuning {
  int members;
  int rows;
  int cols;
  int depth;
  int stages;
  int part_rows;
  int part_cols;
  int lanes;
  int resident_blocks;

  [[nodiscard]] constexpr int threads() const {
    return members * (rows / part_rows) * (cols / part_cols) * lanes;
  }
};

enum class ProductShape {
  up_to_4,
  up_to_8,
  up_to_16,
  up_to_32,
  up_to_64,
  large,
  /// Many rows and few columns. It stays off the tensor cores, so that it sums as gemv does.
  tall,
  /// For the batch layout, where only several matrices together fill a cache line.
  interleaved_up_to_16,
  interleaved,
};

/// 16-bit products have no shapes of their own for the tiniest matrices, and their tall shape uses
/// the tensor cores too.
constexpr ProductTuning half_product_tuning(ProductShape shape) {
  // clang-format off
  switch (shape) {
    case ProductShape::up_to_16:    return { 8,  16, 16, 16, 2, 16, 16, 32, 4};
    case ProductShape::up_to_32:    return { 4,  32, 32, 32, 2, 32, 32, 32, 4};
    case ProductShape::up_to_64:    return { 1,  64, 64, 64, 2, 32, 32, 32, 4};
    case ProductShape::large:       return { 1, 128, 128, 64, 2, 64, 32, 32, 2};
    case ProductShape::tall:        return { 1,  64, 16, 64, 2, 16, 16, 32, 4};
    default:                        return {16,  16, 16, 16, 2, 16, 16, 32, 2};
  }
  // clang-format on
}

template <class T>
constexpr ProductTuning product_tuning(ProductShape shape) {
  if (is_half<T>) return half_product_tuning(shape);
  // clang-format off
  constexpr ProductTuning table[][4] = {
      // up_to_4
      {{128,   4,  4,  4, 2,  4,  4,  1, 6}, {128,   4,  4,  4, 2,  4,  4,  1, 4},
       {128,   4,  4,  4, 2,  4,  4,  1, 4}, { 64,   4,  4,  4, 2,  4,  4,  1, 5}},
      // up_to_8
      {{ 32,   8,  8,  8, 2,  8,  8,  4, 6}, { 32,   8,  8,  8, 2,  8,  8,  4, 4},
       { 32,   8,  8,  8, 2,  8,  8,  4, 4}, { 16,   8,  8,  8, 2,  8,  8,  4, 5}},
      // up_to_16
      {{  4,  16, 16, 16, 2, 16, 16, 32, 8}, {  4,  16, 16, 16, 2, 16, 16, 32, 8},
       {  4,  16, 16, 16, 2, 16, 16, 32, 6}, {  4,  16, 16, 16, 2, 16, 16, 32, 5}},
      // up_to_32
      {{  1,  32, 32, 32, 2, 16, 16, 32, 8}, {  1,  32, 32, 32, 2, 16, 16, 32, 8},
       {  1,  32, 32, 32, 2, 16, 16, 32, 6}, {  1,  32, 32, 32, 2, 16, 16, 32, 5}},
      // up_to_64
      {{  1,  64, 64, 32, 2, 32, 32, 32, 4}, {  1,  64, 64, 16, 2, 32, 32, 32, 4},
       {  1,  64, 64, 16, 2, 32, 16, 32, 2}, {  1,  64, 64, 16, 2, 32, 16, 32, 2}},
      // large
      {{  1,  64, 64, 32, 2, 32, 32, 32, 4}, {  1, 128, 64, 16, 3, 64, 32, 32, 2},
       {  1,  64, 64, 32, 2, 32, 16, 32, 2}, {  1,  64, 64, 16, 2, 32, 16, 32, 2}},
      // tall
      {{  1, 128, 16, 16, 2, 16, 16, 16, 6}, {  1, 128, 16, 16, 2, 16, 16, 16, 4},
       {  1, 128, 16, 16, 2, 16, 16, 16, 4}, {  1,  64, 16, 16, 2, 16, 16, 16, 4}},
      // interleaved_up_to_16
      {{ 16,  16, 16, 16, 2, 16, 16, 32, 2}, {  8,  16, 16, 16, 2, 16, 16, 32, 4},
       { 16,  16, 16,  8, 2, 16, 16, 32, 1}, {  8,  16, 16,  8, 2, 16, 16, 32, 2}},
      // interleaved
      {{  8,  32, 32, 16, 2, 32, 32, 32, 2}, {  8,  32, 32,  8, 2, 32, 32, 32, 2},
       {  4,  32, 32, 16, 2, 16, 32, 32, 2}, {  4,  32, 32,  8, 2, 16, 32, 32, 2}},
  };
  // clang-format on
  return table[static_cast<int>(shape)][scalar_column<T>];
}

/// For the kernels that only stream memory.
inline constexpr int streaming_threads = 128;
inline constexpr int gemv_tile_bytes = 16 * 1024;
inline constexpr int copy_box_bytes = 12 * 1024;

/// More than a device's L2 cache holds.
inline constexpr Index beyond_l2_bytes = Index{64} << 20;
/// From this order on, a gemv of such a size gains by keeping its matrices and results out of that
/// cache, and by larger blocks.
template <class T>
inline constexpr Index large_gemv_least_order = sizeof(T) == 4 ? 16 : 32;
/// The cache hint goes only with packets of several entries, which `complex<double>` lacks.
template <class T>
inline constexpr bool has_large_gemv = sizeof(T) < 16;
inline constexpr int large_gemv_threads = 256;
static_assert(large_gemv_threads >= streaming_threads, "It is the launch bound of every gemv.");

/// About as many blocks as a large device runs at once.
inline constexpr Index blocks_at_once = 512;
/// Enough that the last few leave little of it idle.
inline constexpr Index blocks_that_fill_a_device = 8 * blocks_at_once;

/// A third or so of the tiny matrices that a large device works on at once.
inline constexpr int prefetched_matrices_ahead = 32768;

/// Splitting a solve's columns among blocks repeats its factorisation, and adds two launches.
inline constexpr Index least_rounds_to_factor_again = 8;

/// How many times over a block uses a matrix that its systems share.
constexpr int rounds_for_shared_matrix(Index groups) {
  return static_cast<int>(std::clamp<Index>(2 * groups / blocks_that_fill_a_device, 1, 16));
}

}  // namespace shoal::detail::cuda
