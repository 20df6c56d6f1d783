// The products that carry a finished panel to the rest of a matrix.
#pragma once

#include <shoal/backends/cuda/tuning.hpp>
#include <shoal/backends/cuda/warp/tensor_product.cuh>

namespace shoal::detail::cuda {

enum class Update {
  subtract,
  /// The first warp takes the top left tile and no other, so that it can go on to factor it.
  subtract_from_lower,
  add,
  replace,
};

/// The rows or columns that an update covers: `count` of them, passing over one panel's at `gap`.
struct Span {
  int count;
  int gap = INT32_MAX;

  SHOAL_DEVICE int operator[](int place) const { return place < gap ? place : place + panel_width; }
};

/// Updates C with A·B, whose inner dimension is one panel. Extents are multiples of a panel's
/// width. C may be B, if it is one panel high. The caller synchronises.
template <class Team, Update Kind, class T, class A, class B>
SHOAL_DEVICE void update(const SharedMatrix<T>& c, Span rows, Span cols, const A& a, const B& b) {
  constexpr int side = panel_width;
  // Widening a float to double would cost more than so short a product saves.
  constexpr bool on_tensor_cores = sizeof(T) >= 8 && architecture.tensor_rows != 0;
  constexpr int lanes = on_tensor_cores ? warp_size : side;
  constexpr int unrolled_steps = on_tensor_cores ? side / product_step : 1;
  constexpr Sign sign = Kind == Update::add || Kind == Update::replace ? Sign::plus : Sign::minus;

  // Tiles are dealt out in turn, row after row.
  constexpr int reserved = Kind == Update::subtract_from_lower ? warp_size : 0;
  int down = 0;
  int across = side * ((Team::rank() - reserved) / lanes + (reserved > 0 ? 1 : 0));
  if (Team::rank() < reserved) {
    rows.count = Team::rank() < lanes ? side : 0;
    across = 0;
  }
  const auto row_length = [&] {
    return Kind == Update::subtract_from_lower ? down + side : cols.count;
  };
  for (;; across += side * ((Team::size - reserved) / lanes)) {
    for (; down < rows.count && across >= row_length(); down += side) across -= row_length();
    const bool has_tile = down < rows.count;
    if (!Warp::anyone(has_tile)) return;

    const int i = rows[down];
    const int j = cols[across];
    Product<T, side, side, lanes> product;
    if (has_tile) {
      if (Kind != Update::replace) product.load(c.from(i, j));
#pragma unroll unrolled_steps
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
