// One thread's accesses to memory, as wide as alignment allows.
#pragma once

#include <cstdint>

#include <shoal/core/complex.hpp>

namespace shoal::detail::cuda {

/// `Count` scalars that move in one instruction.
template <class T, int Count>
struct alignas(Count * sizeof(T)) Packet {
  T values[Count];
};

template <class T>
inline constexpr int packet_size = 16 / sizeof(T);

template <class T>
using WidePacket = Packet<T, packet_size<T>>;

/// A row or a column of a matrix in global memory, of which [begin, end) may be touched.
template <class Element>
struct GlobalLine {
  using T = std::remove_const_t<Element>;

  Element* first;
  Index step;
  int begin;
  int end;
  bool conjugated;

  /// Zero outside the range. Applies the conjugation.
  __device__ T load(int place) const {
    if (place < begin || place >= end) return T(0);
    const T* const address = first + place * step;
    if constexpr (is_complex<T>) {
      const T value =
          moves_whole() ? reinterpret_cast<const Packet<T, 1>*>(address)->values[0] : *address;
      return conjugated ? conjugate(value) : value;
    } else {
      return *address;
    }
  }

  /// Does nothing outside the range.
  __device__ void store(int place, T value) const {
    if (place < begin || place >= end) return;
    T* const address = first + place * step;
    if (is_complex<T> && moves_whole()) {
      *reinterpret_cast<Packet<T, 1>*>(address) = {{value}};
    } else {
      *address = value;
    }
  }

 private:
  // A complex number is only promised the alignment of its parts.
  __device__ bool moves_whole() const {
    return reinterpret_cast<std::uintptr_t>(first) % sizeof(T) == 0;
  }
};

/// From shared memory that is aligned to a WidePacket.
template <class T, int N>
__device__ void read_packets(T (&registers)[N], const T* memory) {
  SHOAL_UNROLL
  for (int first = 0; first < N; first += packet_size<T>) {
    const auto packet = *reinterpret_cast<const WidePacket<T>*>(memory + first);
    SHOAL_UNROLL
    for (int k = 0; k < packet_size<T>; ++k) registers[first + k] = packet.values[k];
  }
}

template <class T, int N>
__device__ void write_packets(T* memory, const T (&registers)[N]) {
  SHOAL_UNROLL
  for (int first = 0; first < N; first += packet_size<T>) {
    WidePacket<T> packet;
    SHOAL_UNROLL
    for (int k = 0; k < packet_size<T>; ++k) packet.values[k] = registers[first + k];
    *reinterpret_cast<WidePacket<T>*>(memory + first) = packet;
  }
}

}  // namespace shoal::detail::cuda
