// The two kinds of product in attention. A whole warpgroup calls them, and each warp works on its
// own 16 rows.
#pragma once

#include <shoal/backends/cuda/attention/head_tile.cuh>
#include <shoal/backends/cuda/warp/warpgroup.cuh>
#include <shoal/backends/cuda/warp/wide_product.cuh>

namespace shoal::detail::cuda {

/// What a block keeps, while the others pass by.
enum class Owns { queries, keys };

/// Where a column of a tile's first row lies, in bytes.
SHOAL_INLINE constexpr unsigned swizzled_bytes_to(int col) {
  return col / warpgroup_cols * 1024 + col % warpgroup_cols * 2;
}

/// Own·Passingᵀ. A pair of rows gives the same bits, whichever of them is owned.
template <Owns Which, int Step, class T, int Width>
SHOAL_DEVICE Fragment<Widened<T>, Step> dot_rows(const HeadTile<T, Width>& own,
                                                 const HeadTile<T, Width>& passing) {
  Fragment<Widened<T>, Step> sums;
  [[maybe_unused]] const int top = top_in_warpgroup();
  if constexpr (!is_half<T>) {
#pragma unroll 4
    for (int k = Quad::rank(); k < Width; k += wide_terms) {
      const int i = top + quad_in_warp();
      const WideFactor<T> left[2][2] = {{*own.at(i, k), *own.at(i, k + 4)},
                                        {*own.at(i + 8, k), *own.at(i + 8, k + 4)}};
      SHOAL_UNROLL
      for (int tile = 0; tile < sums.tiles; ++tile) {
        const T* const row = passing.at(8 * tile + quad_in_warp(), k);
        add_wide_terms<Which == Owns::keys>(sums.values[tile], left, {row[0], row[4]});
      }
    }
  } else if constexpr (has_warpgroups) {
    static_assert(Step == warpgroup_cols);
    constexpr int block_step = 8 * Width * sizeof(T);
    const SwizzledOperand left(own.data, block_step);
    const SwizzledOperand right(passing.data, block_step);
    run_warpgroup(sums, [&] {
      SHOAL_UNROLL
      for (int k = 0; k < Width; k += half_square_side) {
        start_product_with_transpose<T>(sums.values, left.after(swizzled_bytes_to(k)),
                                        right.after(swizzled_bytes_to(k)));
      }
    });
  } else {
    SHOAL_UNROLL
    for (int k = 0; k < Width; k += half_square_side) {
      const auto left = HalfSquare<T>::left([&](int i, int j) { return own.at(top + i, k + j); });
      SHOAL_UNROLL
      for (int first = 0; first < Step; first += half_square_side) {
        const auto at = [&](int i, int j) { return passing.at(first + i, k + j); };
        add_square(sums, first, left, HalfSquare<T>::right_transposed(at));
      }
    }
  }
  return sums;
}

/// Adds Weights·Passing, for that tile's columns from `left` on. 16-bit types round the weights.
template <int Cols, int Step, class T, int Width>
SHOAL_DEVICE void add_weighted_rows(Fragment<Widened<T>, Cols>& sums,
                                    const Fragment<Widened<T>, Step>& weights,
                                    const HeadTile<T, Width>& passing, int left = 0) {
  if constexpr (!is_half<T>) {
    SHOAL_UNROLL
    for (int step = 0; step < weights.tiles; ++step) {
      const T(&mine)[2][2] = weights.values[step];
      const WideFactor<T> factors[2][2] = {{mine[0][0], mine[0][1]}, {mine[1][0], mine[1][1]}};
      const T* const row = passing.at(weights.col(step), left + quad_in_warp());
      SHOAL_UNROLL
      for (int tile = 0; tile < sums.tiles; ++tile) {
        add_wide_terms<false>(sums.values[tile], factors,
                              {row[8 * tile], row[8 * tile + passing.pitch]});
      }
    }
  } else {
    static_assert(Cols == Width);
    HalfSquare<T> factors[Step / half_square_side];
    SHOAL_UNROLL
    for (int k = 0; k < Step; k += half_square_side) {
      factors[k / half_square_side] = HalfSquare<T>::rounded(weights, k);
    }
    const auto for_each_part = [&](int cols, const auto& add) {
      SHOAL_UNROLL
      for (int k = 0; k < Step; k += half_square_side) {
        SHOAL_UNROLL
        for (int first = 0; first < Cols; first += cols)
          add(factors[k / half_square_side], k, first);
      }
    };
    if constexpr (has_warpgroups) {
      constexpr int row_bytes = Width * sizeof(T);
      const SwizzledOperand right(passing.data, 8 * row_bytes);
      run_warpgroup(sums, [&] {
        for_each_part(warpgroup_cols, [&](const HalfSquare<T>& factor, int k, int first) {
          start_product(sums.values + first / 8, factor,
                        right.after(k * row_bytes + swizzled_bytes_to(first)));
        });
      });
    } else {
      for_each_part(half_square_side, [&](const HalfSquare<T>& factor, int k, int first) {
        const auto at = [&](int i, int j) { return passing.at(k + i, first + j); };
        add_square(sums, first, factor, HalfSquare<T>::right(at));
      });
    }
  }
}

}  // namespace shoal::detail::cuda
