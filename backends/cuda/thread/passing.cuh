// Packets of global memory that a kernel passes through, and which are first to leave the caches.
#pragma once

#include <shoal/backends/cuda/thread/memory.cuh>
#include <shoal/core/half.hpp>

namespace shoal::detail::cuda {

/// The L2 cache takes in the memory around it too, which this thread's next read is about to want.
template <class T>
SHOAL_DEVICE WidePacket<T> read_passing(const T* global) {
  if constexpr (architecture.async_copies) {
    uint4 words{};
    asm volatile("ld.global.cs.L2::256B.v4.u32 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words.x), "=r"(words.y), "=r"(words.z), "=r"(words.w)
                 : "l"(global));
    return same_bits_as<WidePacket<T>>(words);
  } else {
    return read_packet<packet_size<T>>(global);
  }
}

template <class T>
SHOAL_DEVICE void write_passing(T* global, const WidePacket<T>& packet) {
  __stcs(reinterpret_cast<uint4*>(global), same_bits_as<uint4>(packet));
}

}  // namespace shoal::detail::cuda
