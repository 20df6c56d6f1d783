#pragma once

#include <shoal/backends/cuda/warp/lanes.cuh>

namespace shoal::detail::cuda {

/// Whether every device that this build is for has the tensor cores of Ampere or later.
#ifdef __CUDA_ARCH_LIST__
inline constexpr bool has_narrow_tensor_cores = std::min({__CUDA_ARCH_LIST__}) >= 800;
#else
inline constexpr bool has_narrow_tensor_cores = true;
#endif

/// Four neighbouring lanes, which hold the same rows of a Fragment.
using Quad = Lanes<4>;

inline constexpr int fragment_rows = 16;

SHOAL_DEVICE int quad_in_warp() { return Warp::rank() / Quad::size; }

/// 16 rows in a warp's registers, as the tensor cores hold them. Of every 8 columns, a lane has two
/// neighbours in each half of the rows.
template <class Real, int Cols>
struct Fragment {
  static constexpr int tiles = Cols / 8;

  Real values[tiles][2][2] = {};

  static SHOAL_DEVICE int row(int half) { return 8 * half + quad_in_warp(); }
  static SHOAL_DEVICE int col(int tile) { return 8 * tile + 2 * Quad::rank(); }

  /// Calls `visit(half, first column, pair)` for this lane's pairs.
  template <class Visit>
  SHOAL_DEVICE void for_each_pair(const Visit& visit) {
    SHOAL_UNROLL
    for (int tile = 0; tile < tiles; ++tile) {
      SHOAL_UNROLL
      for (int half = 0; half < 2; ++half) visit(half, col(tile), values[tile][half]);
    }
  }

  /// Calls `visit(half, column, entry)`, followed by the same entry of each other fragment.
  template <class Visit, class... Others>
  SHOAL_DEVICE void for_each(const Visit& visit, Others&... others) {
    SHOAL_UNROLL
    for (int tile = 0; tile < tiles; ++tile) {
      SHOAL_UNROLL
      for (int place = 0; place < 4; ++place) {
        const int half = place / 2;
        const int k = place % 2;
        visit(half, col(tile) + k, values[tile][half][k], others.values[tile][half][k]...);
      }
    }
  }

  SHOAL_DEVICE void scale(Real factor) {
    for_each([=](int, int, Real& entry) { entry *= factor; });
  }
};

}  // namespace shoal::detail::cuda
