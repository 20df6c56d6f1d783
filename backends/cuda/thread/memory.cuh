// One thread's accesses to memory, as wide as alignment allows.
#pragma once

#include <cstdint>

#include <shoal/backends/cuda/architecture.hpp>
#include <shoal/core/complex.hpp>

// Arrays stay in registers only if everything that indexes them is inlined.
#define SHOAL_DEVICE __device__ __forceinline__

namespace shoal::detail::cuda {

/// `Count` scalars that move in one instruction.
template <class T, int Count>
struct alignas(Count * sizeof(T)) Packet {
  T values[Count];
};

/// The scalars in the widest packet, of 16 bytes.
template <class T>
inline constexpr int packet_size = 16 / sizeof(T);

template <class T>
using WidePacket = Packet<T, packet_size<T>>;

template <int Count, class T>
SHOAL_DEVICE Packet<T, Count> read_packet(const T* memory) {
  return *reinterpret_cast<const Packet<T, Count>*>(memory);
}

template <int Count, class T>
SHOAL_DEVICE void write_packet(T* memory, const Packet<T, Count>& packet) {
  *reinterpret_cast<Packet<T, Count>*>(memory) = packet;
}

/// A complex number in one instruction, which its type's alignment alone would not allow.
template <class T>
SHOAL_DEVICE T read_entry(const T* memory) {
  return read_packet<1>(memory).values[0];
}

template <class T>
SHOAL_DEVICE void write_entry(T* memory, T value) {
  write_packet<1>(memory, {{value}});
}

/// Reads the packets that hold entries [begin, end) of a run, from memory aligned to them.
template <class T, int N>
SHOAL_DEVICE void read_packets(T (&registers)[N], const T* memory, int begin = 0, int end = N) {
  constexpr int width = smaller(N, packet_size<T>);
  SHOAL_UNROLL
  for (int first = 0; first < N; first += width) {
    if (first + width <= begin || first >= end) continue;
    const auto packet = read_packet<width>(memory + first);
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) registers[first + k] = packet.values[k];
  }
}

template <class T, int N>
SHOAL_DEVICE void write_packets(T* memory, const T (&registers)[N], int begin = 0, int end = N) {
  constexpr int width = smaller(N, packet_size<T>);
  SHOAL_UNROLL
  for (int first = 0; first < N; first += width) {
    if (first + width <= begin || first >= end) continue;
    Packet<T, width> packet;
    SHOAL_UNROLL
    for (int k = 0; k < width; ++k) packet.values[k] = registers[first + k];
    write_packet(memory + first, packet);
  }
}

/// Keeps the compiler from putting off the arithmetic for an address until it is used.
SHOAL_DEVICE void compute_by_now(const void* address) { asm volatile("" ::"l"(address)); }

enum class Route {
  /// Past the L1 cache, of which a kernel with large tiles leaves little. Only for 16 bytes.
  direct,
  /// Through it, or short rows that are padded would be fetched twice. The L2 cache takes in the
  /// memory around them too, which the next slice or the next block is about to want.
  cached,
  /// The same, and first to leave the L2 cache. For a large operand that is read once, and would
  /// push out small ones that are wanted again.
  once,
};

SHOAL_DEVICE std::uint64_t evict_first_policy() {
  std::uint64_t policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  return policy;
}

/// Starts copying one packet to shared memory. It has arrived after `wait_for_copies`.
template <int Count, Route Via = Route::cached, class T>
SHOAL_DEVICE void start_copy(T* shared, const T* global) {
  constexpr int bytes = Count * sizeof(T);
  if constexpr (architecture.async_copies && bytes >= 4) {
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    if constexpr (Via == Route::direct) {
      asm volatile("cp.async.cg.shared.global [%0], [%1], %2;" ::"r"(address), "l"(global),
                   "n"(bytes));
    } else if constexpr (Via == Route::once) {
      asm volatile(
          "cp.async.ca.shared.global.L2::cache_hint.L2::256B [%0], [%1], %2, %3;" ::"r"(address),
          "l"(global), "n"(bytes), "l"(evict_first_policy()));
    } else {
      asm volatile("cp.async.ca.shared.global.L2::256B [%0], [%1], %2;" ::"r"(address), "l"(global),
                   "n"(bytes));
    }
  } else {
    write_packet(shared, read_packet<Count>(global));
  }
}

SHOAL_DEVICE void prefetch(const void* global) {
  asm volatile("prefetch.global.L1 [%0];" ::"l"(global));
}

/// Writes an entry of global memory, which is then first to leave the L2 cache.
template <class T>
SHOAL_DEVICE void write_once(T* global, T value) {
  if constexpr (is_complex<T>) {
    __stcs(&global->re, value.re);
    __stcs(&global->im, value.im);
  } else {
    __stcs(global, value);
  }
}

SHOAL_DEVICE void prefetch_to_l2(const void* global) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(global));
}

/// Makes one batch of the copies that this thread has started since the last.
SHOAL_DEVICE void close_batch_of_copies() {
  if constexpr (architecture.async_copies) asm volatile("cp.async.commit_group;");
}

/// Waits for all but this thread's last few batches.
template <int Pending>
SHOAL_DEVICE void wait_for_batches_of_copies() {
  if constexpr (architecture.async_copies)
    asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
}

/// Waits for this thread's copies alone.
SHOAL_DEVICE void wait_for_copies() {
  if constexpr (architecture.async_copies) asm volatile("cp.async.wait_all;" ::: "memory");
}

}  // namespace shoal::detail::cuda
