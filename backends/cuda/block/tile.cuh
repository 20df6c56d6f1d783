// A block's shared memory. The host lays it out, and the device finds its way by offsets.
#pragma once

#include <shoal/backends/cuda/thread/shared_matrix.cuh>

namespace shoal::detail::cuda {

SHOAL_INLINE constexpr int round_up(int count, int multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// The least odd number of packets that holds `count` entries. Steps of that length pass through
/// all the banks.
template <class T>
SHOAL_INLINE constexpr int odd_packets(int count) {
  return (round_up(count, packet_size<T>) / packet_size<T> | 1) * packet_size<T>;
}

/// Some matrices in shared memory, each row after row.
template <class T>
struct Tile {
  int byte_offset;
  int members;
  int member_pitch;
  int row_pitch;

  SHOAL_DEVICE T* data() const {
    extern __shared__ Packet<unsigned char, 16> shared_memory[];
    return reinterpret_cast<T*>(shared_memory->values + byte_offset);
  }

  SHOAL_DEVICE SharedMatrix<T> matrix(int member) const {
    return {data() + member * member_pitch, row_pitch};
  }

  /// The entries of a tile of one column.
  SHOAL_DEVICE T* vector(int member) const { return matrix(member).data; }

  /// The whole block fills it with zeros. The caller synchronises.
  SHOAL_DEVICE void clear() const {
    const int step = static_cast<int>(blockDim.x) * packet_size<T>;
#pragma unroll 1
    for (int first = threadIdx.x * packet_size<T>; first < members * member_pitch; first += step) {
      write_packet<packet_size<T>>(data() + first, {});
    }
  }
};

/// Whether a plan may spend shared memory on speed.
enum class Supply { ample, scarce };

/// Hands out the shared memory of a kernel's blocks, aligned to packets.
class SharedMemory {
 public:
  explicit SharedMemory(Supply supply = Supply::ample) : supply_(supply) {}

  [[nodiscard]] bool is_scarce() const { return supply_ == Supply::scarce; }
  template <class T>
  Tile<T> tile(int members, int rows, int row_pitch) {
    return tile_with_pitches<T>(members, odd_packets<T>(rows * row_pitch), row_pitch);
  }

  template <class T>
  Tile<T> tile_with_pitches(int members, int member_pitch, int row_pitch) {
    const Tile<T> tile{bytes_, members, member_pitch, row_pitch};
    bytes_ += round_up(members * member_pitch * static_cast<int>(sizeof(T)), 16);
    return tile;
  }

  /// A tile of one vector.
  template <class T>
  Tile<T> array(int count) {
    return tile_with_pitches<T>(1, count, 1);
  }

  /// Makes room for what a copy of this one has handed out since, for another phase of the kernel.
  void overlay(const SharedMemory& other) { bytes_ = larger(bytes_, other.bytes_); }

  [[nodiscard]] int bytes() const { return bytes_; }

 private:
  Supply supply_;
  int bytes_ = 0;
};

}  // namespace shoal::detail::cuda
