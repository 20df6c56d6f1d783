// The products that carry a finished panel to the rest of a matrix.
#pragma once

#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/tensor_product.cuh>

namespace shoal::detail::cuda {

enum class Update { subtract, subtract_from_lower, add, replace };

/// Updates a rows × cols C with A·B, whose inner dimension is one panel. Extents are multiples of a
/// panel's width. C may be B, if it is one panel high. The caller synchronises.
template <int Threads, Update Kind, class T, class A, class B>
SHOAL_DEVICE void update(const SharedMatrix<T>& c, int rows, int cols, const A& a, const B& b) {
  constexpr int side = panel_width;
  // Widening to double would cost more than so short a product saves.
  constexpr int lanes = sizeof(RealOf<T>) == 8 && architecture.tensor_rows != 0 ? warp_size : side;
  constexpr int teams = Threads / lanes;
  constexpr Sign sign = Kind == Update::add || Kind == Update::replace ? Sign::plus : Sign::minus;

  // Tiles are dealt to the teams in turn, row after row.
  int i = 0;
  int j = side * Lanes<lanes>::number();
  const auto row_length = [&] { return Kind == Update::subtract_from_lower ? i + side : cols; };
  for (;; j += side * teams) {
    for (; i < rows && j >= row_length(); i += side) j -= row_length();
    const bool has_tile = i < rows;
    if (!Warp::anyone(has_tile)) return;

    Product<T, side, side, lanes> product;
    if (has_tile) {
      if (Kind != Update::replace) product.load(c.from(i, j));
      SHOAL_UNROLL
      for (int k = 0; k < side; k += product_step) {
        product.template accumulate<sign>(a.from(i, k), b.from(k, j));
      }
    }
    if (Kind == Update::replace) Warp::sync();
    if (has_tile) {
      product.for_each_run(
          [&](int row, int col, const auto& run) { write_packets(c.row(i + row) + j + col, run); });
    }
  }
}

}  // namespace shoal::detail::cuda
