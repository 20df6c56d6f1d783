#pragma once

#include <shoal/backends/cuda/block/transfer.cuh>

namespace shoal::detail::cuda {

/// The largest box of a tile, and its row pitch, as constants.
template <int Members, int Rows, int Cols, int Pitch, int Threads>
struct TileShape {
  static constexpr int members = Members;
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int pitch = Pitch;
  static constexpr int threads = Threads;
};

/// A Transfer through a tile of a known shape. Rows that move in packets, the commonest case, then
/// take a fraction of the instructions. The general loops stay out of line.
template <class Element, class Shape, Route Via = Route::cached>
struct FixedTransfer : Transfer<Element> {
  using Base = Transfer<Element>;
  using T = typename Base::T;
  using Base::operand;
  using Base::tile;

  bool in_packets;

  FixedTransfer(const MatrixBatch<Element>& whole, const Tile<T>& through, const Box& box)
      : Base(whole, through, box, Shape::threads),
        in_packets(this->plan.unit == Unit::packets && whole.col_stride == 1) {}

  /// Entries next to the part may come along with it.
  SHOAL_DEVICE void load(const T* source, const Box& box, Part part = Part::all,
                         int tile_offset = 0) const {
    if (!in_packets) return this->load_out_of_line(source, box, part, tile_offset);
    for_each_packet(source, tile.data() + tile_offset, box, part,
                    [](const T* global, T* shared, int wanted) {
                      if (wanted > 0) start_copy<width, Via>(shared, global);
                    });
  }

  /// Writes nothing outside the part, which is all or `lower`.
  SHOAL_DEVICE void store(T* destination, const Box& box, Part part = Part::all) const {
    if (!in_packets) return this->store_out_of_line(destination, box, part);
    for_each_packet(destination, tile.data(), box, part,
                    [&](T* global, const T* shared, int wanted) {
                      Packet<T, width> packet;
                      if (wanted > 0) packet = read_packet<width>(shared);
                      if (wanted >= width) write_packet(global, packet);
                      SHOAL_UNROLL
                      for (int k = 0; k + 1 < width; ++k) {
                        if (part != Part::all && k < wanted && wanted < width)
                          write_entry(global + k, packet.values[k]);
                      }
                    });
  }

 private:
  static constexpr int width = packet_size<T>;
  // Threads cover whole rows, then whole matrices if there are enough of them.
  static constexpr int rows = std::bit_ceil(unsigned{Shape::rows});
  static constexpr int across = std::bit_ceil(unsigned{Shape::cols}) / width;
  static constexpr int down = smaller(rows, Shape::threads / across);
  static constexpr int deep = Shape::threads / across / down;

  /// Calls `move(global, shared, wanted)` for each of this thread's packets, of which the first
  /// `wanted` entries lie in the box and on or below its diagonal, if that matters.
  template <class Global, class Move>
  SHOAL_DEVICE void for_each_packet(Global* global, T* shared, const Box& box, Part part,
                                    const Move& move) const {
    const int col = static_cast<int>(threadIdx.x % across * width);
    const int row = static_cast<int>(threadIdx.x / across % down);
    const int member = static_cast<int>(threadIdx.x / across / down);
    if (col >= box.cols) return;
    const int wanted = part == Part::all ? width : row - col + 1;
    global += member * operand.member_stride() + row * operand.row_stride + col;
    shared += member * tile.member_pitch + row * Shape::pitch + col;
    // Short of a long loop, unrolling makes the offsets constants.
    constexpr int turns_down = rows / down;
    constexpr int unrolled_down = smaller(turns_down, 8);
    constexpr int unrolled_deep = larger(1, 8 / turns_down);
#pragma unroll unrolled_deep
    for (int m = 0; m < Shape::members; m += deep) {
      Global* in_row = global;
      const int end = member + m < box.members ? box.rows - row : 0;
#pragma unroll unrolled_down
      for (int i = 0; i < rows; i += down) {
        move(in_row, shared + i * Shape::pitch, i >= end ? 0 : wanted + i);
        in_row += down * operand.row_stride;
      }
      global += deep * operand.member_stride();
      shared += deep * tile.member_pitch;
    }
  }
};

}  // namespace shoal::detail::cuda
