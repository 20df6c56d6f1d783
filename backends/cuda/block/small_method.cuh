// The size classes in which QR, eigh and svd work in registers. Crews take the rest.
#pragma once

#include <shoal/backends/cuda/block/matrices.cuh>
#include <shoal/backends/cuda/block/warps.cuh>
#include <shoal/backends/cuda/orthogonal_tuning.hpp>

namespace shoal::detail::cuda {

/// A row of the tuning table, and as much of a method as Matrices needs.
template <class T, Orthogonal Kind, int SizeClass>
struct SmallMethod {
  static constexpr SmallTuning tuning = small_tuning<T>(Kind, SizeClass);
  static constexpr const char* name =
      Kind == Orthogonal::qr ? "columns in registers" : "vectors in registers";
  static constexpr int order = size_class_order(SizeClass, sizeof(T));
  static constexpr int lanes = tuning.lanes;
  static constexpr int members = tuning.members;
  static constexpr int threads = lanes * members;
  static constexpr int resident_blocks = tuning.resident_blocks;
  static constexpr int steps_at_once = tuning.steps_at_once;
  static constexpr int lanes_per_column = tuning.lanes_per_column;
  static constexpr int pitch = lanes == 1 ? order : odd_packets<T>(order);
  /// For the reductions of several warps.
  static constexpr int static_bytes = lanes > warp_size ? 128 : 0;

  using Scalar = T;
  using Team = std::conditional_t<lanes <= warp_size, Lanes<lanes>, Warps<lanes, members>>;

  static SHOAL_INLINE constexpr int padded(int /*extent*/) { return order; }

  /// The teams of a warp meet different banks when each reads along a row.
  static Tile<T> tile(SharedMemory& memory) {
    constexpr int run = std::clamp(lanes / lanes_per_column, packet_size<T>, warp_size);
    return memory.tile_with_pitches<T>(members, (order * pitch / run | 1) * run, pitch);
  }
};

}  // namespace shoal::detail::cuda
