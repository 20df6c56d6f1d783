// Some rows of one head in shared memory, and their way in and out.
#pragma once

#include <shoal/backends/cuda/grid.cuh>
#include <shoal/backends/cuda/warp/warpgroup.cuh>

namespace shoal::detail::cuda {

template <class Element>
struct HeadOperand : MatrixBatch<Element> {
  /// Whether every row is a whole number of aligned packets.
  bool in_packets;

  HeadOperand(const MatrixBatch<Element>& batch) : MatrixBatch<Element>(batch) {
    Index every_step = batch.cols | batch.row_stride;
    for (const Index stride : batch.batch_strides) every_step |= stride;
    in_packets = batch.col_stride == 1 && every_step % packet_size<Element> == 0 &&
                 reinterpret_cast<std::uintptr_t>(batch.data) % 16 == 0;
  }
};

/// Where a head starts. The compiler would otherwise work that out again at every use.
template <class Element>
SHOAL_DEVICE Element* start_of_head(const MatrixBatch<Element>& operand, const BlockGroup& head) {
  Element* start = head.start_of(operand);
  asm("" : "+l"(start));
  __builtin_assume(__isGlobal(start));
  return start;
}

/// One head of an operand. The strides stay in the kernel's plan, which spares registers.
template <class Element>
struct Head {
  const HeadOperand<Element>& operand;
  Element* data;

  SHOAL_DEVICE Head(const HeadOperand<Element>& whole, const BlockGroup& head)
      : operand(whole), data(start_of_head(whole, head)) {}

  SHOAL_DEVICE Element* at(int i, int j) const {
    return data + i * operand.row_stride + j * operand.col_stride;
  }
  SHOAL_DEVICE int rows() const { return static_cast<int>(operand.rows); }
  SHOAL_DEVICE int cols() const { return static_cast<int>(operand.cols); }
};

/// Rows of `Width` entries, padded with zeros. 16-bit ones are swizzled as a SwizzledOperand is,
/// and wider ones have a gap after them. Either keeps a product's lanes in different banks.
template <class T, int Width>
struct HeadTile {
  static constexpr int pitch = is_half<T> ? Width : Width + 4;

  T* data;

  SHOAL_DEVICE T* at(unsigned i, unsigned j) const {
    if constexpr (is_half<T>) {
      const unsigned block = i / 8 * (Width / 64) + j / 64;
      return data + (block * 8 + i % 8) * 64 + (j % 64 ^ i % 8 * 8);
    } else {
      return data + i * pitch + j;
    }
  }

  /// A warpgroup starts loading so many rows, from the head's row `top` on.
  template <int Rows>
  SHOAL_DEVICE void load(const Head<const T>& head, int top) const {
    if (head.operand.in_packets) {
      for_each_packet<Rows>(head, top, 0, Width, [](const T* global, T* shared, bool is_present) {
        start_copy_or_zeros(shared, global, is_present);
      });
    } else {
      for_each_entry<Rows>(head, [&](int i, int j) {
        *at(i, j) = top + i < head.rows() && j < head.cols() ? *head.at(top + i, j) : T(0);
      });
    }
  }

  /// Puts a warpgroup's fragments one below the other, from column `left` on.
  template <class Real, int Cols>
  SHOAL_DEVICE void put(Fragment<Real, Cols>& own, int left = 0) const {
    own.for_each_pair([&](int half, int j, const Real(&pair)[2]) {
      write_packet<2>(at(top_in_warpgroup() + own.row(half), left + j), {{T(pair[0]), T(pair[1])}});
    });
  }

  /// Writes them to the head from (top, left) on. The whole block calls it, each warpgroup with a
  /// tile of its own. That must be free, and is again after the next barrier.
  template <class Real, int Cols>
  SHOAL_DEVICE void store(Fragment<Real, Cols>& own, const Head<T>& head, int top,
                          int left = 0) const {
    put(own, left);
    __syncthreads();
    if (head.operand.in_packets) {
      for_each_packet<warpgroup_rows>(head, top, left, left + Cols,
                                      [](T* global, const T* shared, bool is_present) {
                                        if (is_present)
                                          write_packet(global, read_packet<packet_size<T>>(shared));
                                      });
    } else {
      for_each_entry<warpgroup_rows>(head, [&](int i, int j) {
        if (top + i < head.rows() && left <= j && j < smaller(left + Cols, head.cols()))
          *head.at(top + i, j) = *at(i, j);
      });
    }
  }

 private:
  /// A packet is present if the head has it, and its column lies in [left, right).
  template <int Rows, class Element, class Move>
  SHOAL_DEVICE void for_each_packet(const Head<Element>& head, int top, int left, int right,
                                    const Move& move) const {
    constexpr int across = Width / packet_size<T>;
    // With 16 bits this is a multiple of 8 rows, so the swizzle stays the same.
    constexpr int down = Warpgroup::size / across;
    const int i = Warpgroup::rank() / across;
    const int j = Warpgroup::rank() % across * packet_size<T>;
    const int present = left <= j && j < smaller(right, head.cols()) ? head.rows() - top - i : 0;
    Element* global = head.data + (top + i) * head.operand.row_stride + j;
    T* const shared = at(i, j);
#pragma unroll 8
    for (int row = 0; row < Rows; row += down, global += down * head.operand.row_stride) {
      move(global, shared + row * pitch, row < present);
    }
  }

  /// Neighbouring threads go along the dimension whose entries lie closest.
  template <int Rows, class Element, class Move>
  static SHOAL_DEVICE void for_each_entry(const Head<Element>& head, const Move& move) {
    const bool by_rows =
        distance_of(head.operand.col_stride) <= distance_of(head.operand.row_stride);
#pragma unroll 1
    for (unsigned entry = Warpgroup::rank(); entry < Rows * Width; entry += Warpgroup::size) {
      move(by_rows ? entry / Width : entry % Rows, by_rows ? entry % Width : entry / Rows);
    }
  }

  /// Zeros are written without a look at global memory.
  static SHOAL_DEVICE void start_copy_or_zeros(T* shared, const T* global, bool copies) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(
                     static_cast<unsigned>(__cvta_generic_to_shared(shared))),
                 "l"(global), "r"(copies ? 16 : 0));
  }
};

}  // namespace shoal::detail::cuda
