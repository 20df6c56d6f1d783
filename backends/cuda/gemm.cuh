// Launches the tiles of a product.
#pragma once

#include <utility>

#include <shoal/backends/cuda/block/product_tiles.cuh>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {

template <class Tiles>
SHOAL_KERNEL(Tiles)
gemm_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN Tiles tiles) {
  tiles.multiply(grid);
}

template <ProductShape Shape, class T, class Result>
std::optional<Kernel> launch_gemm(const Queue& queue, const GemmProblem<T, Result>& problem) {
  using Tiles = ProductTiles<T, Result, Shape>;
  const Index count = divide_rounding_up(problem.c.rows, Tiles::rows) *
                      divide_rounding_up(problem.c.cols, Tiles::cols);
  if (count > max_blocks) return std::nullopt;
  const Tiles tiles(problem);
  return launch(queue, problem.label, gemm_kernel<Tiles>,
                {"tiles in shared memory", Tiles::threads, tiles.shared_bytes(), 0, Tiles::rows},
                {problem.batch, Tiles::members, static_cast<unsigned>(count)}, tiles);
}

/// One matrix times many vectors is one product, whose rows are those vectors.
template <class T, class Result>
GemmProblem<T, Result> with_members_as_rows(const GemmProblem<T, Result>& vectors) {
  GemmProblem<T, Result> product = vectors.transposed();
  const auto move_members = [&](auto& operand) {
    operand.rows = product.batch.extents[0];
    operand.row_stride = std::exchange(operand.batch_strides[0], 0);
  };
  move_members(product.a);
  move_members(product.c);
  move_members(product.epilogue.bias);
  product.batch.extents[0] = 1;
  return product;
}

}  // namespace shoal::detail::cuda
