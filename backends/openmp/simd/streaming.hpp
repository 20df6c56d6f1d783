// Stores that pass the caches by. They spare memory the reading of lines that are wholly replaced.
#pragma once

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// `memory` must be aligned as the vector is. Call `finish_streaming` after the last.
template <class Number, int Bytes>
SHOAL_INLINE void stream(Number* memory, Simd<Number, Bytes> value) {
#if defined(__SSE2__)
  auto* const words = reinterpret_cast<float*>(memory);
  const auto lanes = reinterpret_cast<typename Simd<float, Bytes>::Native>(value.lanes);
  if constexpr (Bytes == 64) _mm512_stream_ps(words, lanes);
  if constexpr (Bytes == 32) _mm256_stream_ps(words, lanes);
  if constexpr (Bytes == 16) _mm_stream_ps(words, lanes);
#else
  value.store(memory);
#endif
}

/// A copy that streams the whole cache lines of `to`.
inline void stream_bytes(void* to, const void* from, std::size_t bytes) {
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  const std::size_t head = smaller(bytes, -reinterpret_cast<std::uintptr_t>(to) % cache_line_bytes);
  const std::size_t end = bytes - (bytes - head) % cache_line_bytes;
  std::memcpy(target, source, head);
  for (std::size_t done = head; done < end; done += vector_bytes) {
    stream(reinterpret_cast<float*>(target + done),
           Simd<float>::load(reinterpret_cast<const float*>(source + done)));
  }
  std::memcpy(target + end, source + end, bytes - end);
}

/// Orders them before this thread's later stores.
SHOAL_INLINE void finish_streaming() {
#if defined(__SSE2__)
  _mm_sfence();
#endif
}

}  // namespace shoal::detail::openmp
