// Moves boxes of an operand between global and shared memory, in any layout.
#pragma once

#include <type_traits>

#include <shoal/backends/cuda/block/transfer_plan.cuh>

namespace shoal::detail::cuda {

/// An operand, the tile that its boxes pass through, and the plan for that. The whole block calls
/// each function, and synchronises by itself.
template <class Element>
struct Transfer {
  using T = std::remove_const_t<Element>;

  MatrixBatch<Element> operand;
  Tile<T> tile;
  TransferPlan plan;

  Transfer(const MatrixBatch<Element>& whole, const Tile<T>& through, const Box& box, int threads)
      : operand(whole), tile(through), plan(plan_transfer(whole, through, box, threads)) {}

  /// Starts loading the box at `source`, which has arrived after `finish_loads`. Entries next to
  /// the part may come along with it.
  SHOAL_DEVICE void load(const T* source, const Box& box, Part part = Part::all,
                         int tile_offset = 0) const {
    T* const destination = tile.data() + tile_offset;
    if (is_complex<T> && plan.unit == Unit::parts) {
      for_each(source, destination, box, part, [&](const T* global, T* shared, int) {
        write_entry(shared, operand.conjugated ? conjugate(*global) : *global);
      });
    } else if (width > 1 && plan.unit == Unit::packets) {
      for_each(source, destination, box, part,
               [](const T* global, T* shared, int) { start_copy<width>(shared, global); });
    } else {
      for_each(source, destination, box, part,
               [](const T* global, T* shared, int) { start_copy<1>(shared, global); });
    }
  }

  /// Writes nothing outside the part.
  SHOAL_DEVICE void store(T* destination, const Box& box, Part part = Part::all) const {
    if (is_complex<T> && plan.unit == Unit::parts) {
      for_each(destination, tile.data(), box, part,
               [](T* global, const T* shared, int) { *global = read_entry(shared); });
    } else if (width > 1 && plan.unit == Unit::packets) {
      for_each(destination, tile.data(), box, part, [&](T* global, const T* shared, int in_part) {
        store_packet(global, read_packet<width>(shared), part == Part::all ? width : in_part);
      });
    } else {
      for_each(destination, tile.data(), box, part,
               [](T* global, const T* shared, int) { write_entry(global, read_entry(shared)); });
    }
  }

  /// The whole matrices of a group.
  SHOAL_DEVICE void load(const Group& group, Part part = Part::all) const {
    load(operand.at(group.first).data, box_of(group), part);
  }

  SHOAL_DEVICE void store(const Group& group, Part part = Part::all) const {
    store(operand.at(group.first).data, box_of(group), part);
  }

 private:
  static constexpr int width = packet_size<T>;

  SHOAL_DEVICE Box box_of(const Group& group) const {
    return {smaller(group.size, tile.members), static_cast<int>(operand.rows),
            static_cast<int>(operand.cols)};
  }

  static SHOAL_DEVICE void store_packet(T* global, const Packet<T, width>& packet, int count) {
    if (count >= width) return write_packet(global, packet);
    SHOAL_UNROLL
    for (int k = 0; k + 1 < width; ++k) {
      if (k < count) write_entry(global + k, packet.values[k]);
    }
  }

  static SHOAL_DEVICE int start_of(const TransferLoop& loop) {
    return (static_cast<int>(threadIdx.x) >> loop.thread_shift & loop.thread_mask)
           << loop.width_bits;
  }

  /// Calls `move(global, shared, in_part)` for each of this thread's units that starts in the part.
  /// `in_part` counts the entries from there to the part's edge.
  template <class Global, class Move>
  SHOAL_DEVICE void for_each(Global* global, T* shared, const Box& box, Part part,
                             const Move& move) const {
    const TransferLoop& outer = plan.outer;
    const TransferLoop& middle = plan.middle;
    const TransferLoop& inner = plan.inner;
    const int z = start_of(inner);
    const int step = 1 << inner.step_bits;
    const int turns = (box.along(inner.axis) - z + step - 1) >> inner.step_bits;
#pragma unroll 1
    for (int x = start_of(outer); x < box.along(outer.axis); x += 1 << outer.step_bits) {
#pragma unroll 1
      for (int y = start_of(middle); y < box.along(middle.axis); y += 1 << middle.step_bits) {
        Global* in_memory =
            global + x * outer.in_memory + y * middle.in_memory + z * inner.in_memory;
        T* in_tile = shared + x * outer.in_tile + y * middle.in_tile + z * inner.in_tile;
        int in_part = x * outer.below_diagonal + y * middle.below_diagonal +
                      z * inner.below_diagonal + (part == Part::lower ? 1 : 0);
#pragma unroll 4
        for (int turn = 0; turn < turns; ++turn) {
          if (part == Part::all || in_part > 0) move(in_memory, in_tile, in_part);
          in_memory += step * inner.in_memory;
          in_tile += step * inner.in_tile;
          in_part += step * inner.below_diagonal;
        }
      }
    }
  }
};

/// Waits until the block's loads have arrived, and every thread can see them.
SHOAL_DEVICE void finish_loads() {
  wait_for_copies();
  __syncthreads();
}

}  // namespace shoal::detail::cuda
