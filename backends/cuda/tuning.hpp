// The shapes of the kernels, as plain values. They were measured on Hopper.
#pragma once

#include <cstddef>

#include <shoal/backends/cuda/architecture.hpp>
#include <shoal/core/portability.hpp>

namespace shoal::detail::cuda {

/// The column of the tables below: scalars of 4, 8 or 16 bytes.
constexpr int width_class(std::size_t scalar_bytes) { return static_cast<int>(scalar_bytes / 8); }

/// For the factorisations and solves of matrices up to `order`.
struct SolverTuning {
  int order;
  /// The lanes whose registers hold a matrix, or a panel of a larger one.
  int lanes;
  int threads;
  /// Blocks that a multiprocessor must be able to hold, which caps the registers of a thread.
  int resident_blocks;
};

inline constexpr int solver_size_classes = 6;

/// Larger matrices are factored a panel at a time.
inline constexpr int largest_order_in_registers = 32;
inline constexpr int panel_width = 16;

constexpr SolverTuning solver_tuning(int size_class, std::size_t scalar_bytes) {
  constexpr SolverTuning table[solver_size_classes][3] = {
      {{4, 1, 128, 8}, {4, 1, 128, 6}, {4, 2, 128, 5}},
      {{8, 2, 128, 7}, {8, 4, 128, 7}, {8, 4, 128, 4}},
      {{16, 8, 128, 7}, {16, 8, 128, 4}, {16, 16, 128, 4}},
      {{32, 16, 128, 4}, {32, 32, 128, 4}, {32, 32, 64, 5}},
      {{64, 32, 64, 12}, {64, 32, 64, 6}, {64, 32, 128, 2}},
      {{128, 32, 128, 3}, {128, 32, 256, 1}, {96, 32, 256, 1}},
  };
  return table[size_class][width_class(scalar_bytes)];
}

/// A block makes one tile of C in each of `members` matrices, `depth` terms at a time. A tile is
/// divided into parts, each held by `lanes` lanes.
struct ProductTuning {
  int members;
  int rows;
  int cols;
  int depth;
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
  /// Many rows, and at most 16 columns.
  tall,
  /// The batch layout, where only several matrices together fill a memory sector.
  interleaved,
};

constexpr ProductTuning product_tuning(ProductShape shape, std::size_t scalar_bytes,
                                       bool is_complex) {
  // float, double, complex<float>, complex<double>
  constexpr ProductTuning table[][4] = {
      {{128, 4, 4, 4, 4, 4, 1, 6},
       {128, 4, 4, 4, 4, 4, 1, 4},
       {128, 4, 4, 4, 4, 4, 1, 4},
       {64, 4, 4, 4, 4, 4, 1, 5}},
      {{32, 8, 8, 8, 8, 8, 4, 6},
       {32, 8, 8, 8, 8, 8, 4, 4},
       {32, 8, 8, 8, 8, 8, 4, 4},
       {16, 8, 8, 8, 8, 8, 4, 5}},
      {{8, 16, 16, 16, 16, 16, 16, 6},
       {4, 16, 16, 16, 16, 16, 32, 8},
       {4, 16, 16, 16, 16, 16, 32, 6},
       {4, 16, 16, 16, 16, 16, 32, 5}},
      {{2, 32, 32, 32, 16, 32, 32, 6},
       {1, 32, 32, 32, 16, 16, 32, 8},
       {1, 32, 32, 32, 16, 16, 32, 6},
       {1, 32, 32, 32, 16, 16, 32, 5}},
      {{1, 64, 64, 32, 32, 32, 32, 4},
       {1, 64, 64, 16, 32, 32, 32, 4},
       {1, 64, 64, 16, 32, 16, 32, 2},
       {1, 64, 64, 16, 32, 16, 32, 2}},
      {{1, 128, 64, 32, 32, 32, 32, 2},
       {1, 128, 64, 16, 32, 32, 32, 2},
       {1, 64, 64, 32, 32, 16, 32, 2},
       {1, 64, 64, 16, 32, 16, 32, 2}},
      {{1, 128, 16, 16, 32, 16, 32, 6},
       {1, 128, 16, 16, 32, 16, 32, 6},
       {1, 128, 16, 16, 32, 16, 32, 4},
       {1, 64, 16, 16, 16, 16, 32, 4}},
      {{8, 32, 32, 16, 32, 32, 32, 2},
       {4, 32, 32, 16, 16, 32, 32, 2},
       {4, 32, 32, 16, 16, 32, 32, 2},
       {2, 32, 32, 16, 16, 16, 32, 2}},
  };
  return table[static_cast<int>(shape)][width_class(scalar_bytes) + (is_complex ? 1 : 0)];
}

/// For the kernels that only stream memory: gemv and copy.
inline constexpr int streaming_threads = 128;
inline constexpr int streaming_tile_bytes = 16 * 1024;

/// A few times the blocks that a large device runs at once.
inline constexpr Index blocks_that_fill_a_device = 4096;

/// How many times over a block may use a matrix that its systems share.
inline constexpr Index max_rounds_per_block = 16;

}  // namespace shoal::detail::cuda
