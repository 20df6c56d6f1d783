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

  /// Starts loading the box at `source`, which has arrived after `finish_loads`. `Via` applies
  /// only to packets of several entries.
  template <Route Via = Route::cached>
  SHOAL_DEVICE void load(const T* source, const Box& box, Part part = Part::all,
                         int tile_offset = 0) const {
    T* const destination = tile.data() + tile_offset;
    if (is_complex<T> && plan.unit == Unit::parts) {
      const bool conjugated = operand.conjugated;
      for_each(source, destination, box, part, [=](const T* global, T* shared) {
        write_entry(shared, conjugated ? conjugate(*global) : *global);
      });
    } else if (width > 1 && plan.unit == Unit::packets) {
      for_each(source, destination, box, part,
               [](const T* global, T* shared) { start_copy<width, Via>(shared, global); });
    } else {
      for_each(source, destination, box, part,
               [](const T* global, T* shared) { start_copy<1>(shared, global); });
    }
  }

  /// A part less than all must not move in packets, which would reach beyond it.
  SHOAL_DEVICE void store(T* destination, const Box& box, Part part = Part::all) const {
    if (is_complex<T> && plan.unit == Unit::parts) {
      for_each(destination, tile.data(), box, part,
               [](T* global, const T* shared) { *global = read_entry(shared); });
    } else if (width > 1 && plan.unit == Unit::packets) {
      for_each(destination, tile.data(), box, part, [](T* global, const T* shared) {
        write_packet(global, read_packet<width>(shared));
      });
    } else {
      for_each(destination, tile.data(), box, part,
               [](T* global, const T* shared) { write_entry(global, read_entry(shared)); });
    }
  }

  // For kernels that do more than move data: one copy of the loops then serves them all.
  __device__ __noinline__ void load_out_of_line(const T* source, Box box, Part part = Part::all,
                                                int tile_offset = 0) const {
    __builtin_assume(__isGridConstant(this));
    __builtin_assume(__isGlobal(source));
    if (part == Part::all) return load(source, box, Part::all, tile_offset);
    load(source, box, part, tile_offset);
  }

  __device__ __noinline__ void store_out_of_line(T* destination, Box box,
                                                 Part part = Part::all) const {
    __builtin_assume(__isGridConstant(this));
    __builtin_assume(__isGlobal(destination));
    if (part == Part::all) return store(destination, box);
    store(destination, box, part);
  }

 private:
  static constexpr int width = packet_size<T>;

  static SHOAL_DEVICE int start_of(const TransferLoop& loop) {
    return (static_cast<int>(threadIdx.x) >> loop.thread_shift & loop.thread_mask)
           << loop.width_bits;
  }

  /// Calls `move(global, shared)` for each of this thread's units that starts in the part.
  template <class Global, class Move>
  SHOAL_DEVICE void for_each(Global* global, T* shared, const Box& box, Part part,
                             const Move& move) const {
    const TransferLoop outer = plan.outer;
    const TransferLoop middle = plan.middle;
    const TransferLoop inner = plan.inner;
    const int step = 1 << inner.step_bits;
    const int start = start_of(inner);
    global += start * inner.in_memory;
    shared += start * inner.in_tile;
    const int turns = (box.along(inner.axis) - start + step - 1) >> inner.step_bits;
#pragma unroll 1
    for (int x = start_of(outer); x < box.along(outer.axis); x += 1 << outer.step_bits) {
#pragma unroll 1
      for (int y = start_of(middle); y < box.along(middle.axis); y += 1 << middle.step_bits) {
        // The turns within a triangle form one run.
        int begin = 0;
        int end = turns;
        if (part != Part::all) {
          const int depth = x * outer.below_diagonal + y * middle.below_diagonal +
                            start * inner.below_diagonal - (part == Part::lower ? 0 : 1);
          if (inner.axis == Axis::rows) begin = larger(0, -(depth >> inner.step_bits));
          if (inner.axis == Axis::cols) end = smaller(end, (depth >> inner.step_bits) + 1);
          if (inner.axis == Axis::members && depth < 0) end = 0;
        }
        Global* in_memory =
            global + x * outer.in_memory + y * middle.in_memory + begin * step * inner.in_memory;
        T* in_tile = shared + x * outer.in_tile + y * middle.in_tile + begin * step * inner.in_tile;
#pragma unroll 4
        for (int turn = begin; turn < end; ++turn) {
          move(in_memory, in_tile);
          in_memory += step * inner.in_memory;
          in_tile += step * inner.in_tile;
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
