// How a block's threads share the moving of an operand, so that a warp's accesses coalesce.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <shoal/backends/cuda/block/tile.cuh>
#include <shoal/core/batch.hpp>

namespace shoal::detail::cuda {

enum class Axis { members, rows, cols };

/// The extents of what moves.
struct Box {
  int members;
  int rows;
  int cols;

  SHOAL_INLINE int along(Axis axis) const {
    if (axis == Axis::members) return members;
    return axis == Axis::rows ? rows : cols;
  }
};

/// The least b for which 2^b ≥ count.
inline int bits_for(Index count) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(larger<Index>(count, 1) - 1)));
}

/// Whether an operand's neighbours in memory belong to different matrices.
template <class T>
bool is_interleaved(const MatrixBatch<T>& operand) {
  return distance_of(operand.member_stride()) <
         smaller(distance_of(operand.row_stride), distance_of(operand.col_stride));
}

/// One of the three nested loops of a transfer. Some bits of a thread's number say where it starts.
struct TransferLoop {
  Axis axis;
  int thread_shift;
  int thread_mask;
  /// The entries that a thread moves at once, and that the block does, as powers of two.
  int width_bits;
  int step_bits;
  /// What one entry along the axis adds to the two addresses, and to row − column.
  int in_tile;
  int below_diagonal;
  Index in_memory;
};

enum class Unit {
  packets,
  entries,
  /// Through registers: complex numbers that are conjugated, or aligned only as their parts are.
  parts,
};

/// The host works this out, since each thread of the device would otherwise.
struct TransferPlan {
  TransferLoop outer;
  TransferLoop middle;
  TransferLoop inner;
  Unit unit;
};

/// The widest unit that moves every box of an operand. Packets would lie along the first loop.
template <class T>
Unit widest_unit(const MatrixBatch<T>& operand, const Box& box,
                 const std::array<TransferLoop, 3>& loops) {
  constexpr int width = packet_size<T>;
  const auto address = reinterpret_cast<std::uintptr_t>(operand.data);
  if (is_complex<std::remove_const_t<T>> && (operand.conjugated || address % sizeof(T) != 0)) {
    return Unit::parts;
  }
  const TransferLoop& first = loops[0];
  if (first.axis == Axis::members || first.in_memory != 1 || first.in_tile != 1)
    return Unit::entries;

  Index every_step =
      (first.axis == Axis::rows ? operand.rows : operand.cols) | box.along(first.axis);
  for (const Index stride : operand.batch_strides) every_step |= stride;
  for (const TransferLoop& loop : {loops[1], loops[2]}) {
    every_step |= loop.in_memory | (box.along(loop.axis) > 1 ? loop.in_tile : 0);
  }
  return every_step % width == 0 && address % 16 == 0 ? Unit::packets : Unit::entries;
}

/// For boxes up to this size, which start at multiples of it. `threads` is a power of two.
template <class Element, class T>
TransferPlan plan_transfer(const MatrixBatch<Element>& operand, const Tile<T>& tile, const Box& box,
                           int threads) {
  const auto loop_along = [](Axis axis, Index in_memory, int in_tile, int below_diagonal) {
    return TransferLoop{axis, 0, 0, 0, 0, in_tile, below_diagonal, in_memory};
  };
  std::array loops{loop_along(Axis::cols, operand.col_stride, 1, -1),
                   loop_along(Axis::rows, operand.row_stride, tile.row_pitch, 1),
                   loop_along(Axis::members, operand.member_stride(), tile.member_pitch, 0)};

  // Neighbouring threads take whatever is closest in memory.
  std::sort(loops.begin(), loops.end(), [](const TransferLoop& a, const TransferLoop& b) {
    return distance_of(a.in_memory) < distance_of(b.in_memory);
  });
  const Unit unit = widest_unit(operand, box, loops);
  if (unit == Unit::packets) loops[0].width_bits = bits_for(packet_size<T>);
  int used_bits = 0;
  for (TransferLoop& loop : loops) {
    const int free_bits = bits_for(threads) - used_bits;
    const int wanted_bits = bits_for(box.along(loop.axis) >> loop.width_bits);
    const int bits = &loop == &loops.back() ? free_bits : smaller(free_bits, wanted_bits);
    loop.thread_shift = used_bits;
    loop.thread_mask = (1 << bits) - 1;
    loop.step_bits = bits + loop.width_bits;
    used_bits += bits;
  }

  // The longest loop goes innermost, where a turn costs least.
  const auto turns = [&](const TransferLoop& loop) {
    return (box.along(loop.axis) - 1) >> loop.step_bits;
  };
  std::sort(loops.begin(), loops.end(),
            [&](const TransferLoop& a, const TransferLoop& b) { return turns(a) < turns(b); });
  return {loops[0], loops[1], loops[2], unit};
}

}  // namespace shoal::detail::cuda
