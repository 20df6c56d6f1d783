// The compiler's vector types for the chosen instruction set, and the operations on them that
// have no portable spelling.
#pragma once

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <cstring>
#include <string_view>

#include <shoal/config.hpp>
#include <shoal/core/portability.hpp>

namespace shoal::detail::openmp {

#if defined(__AVX512VL__)
inline constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr int vector_bytes = 32;
#else
inline constexpr int vector_bytes = 16;
#endif
inline constexpr int narrowest_vector_bytes = 16;

#if defined(__AVX512VL__) || defined(__aarch64__)
inline constexpr int vector_registers = 32;
#else
inline constexpr int vector_registers = 16;
#endif

#if defined(__tune_skylake_avx512__) || defined(__tune_cascadelake__) || \
    defined(__tune_cooperlake__)
// The `avx512` option names Skylake too, but serves every later CPU.
inline constexpr bool is_tuned_for_skylake = std::string_view(SHOAL_HOST_ISA) == "native";
#else
inline constexpr bool is_tuned_for_skylake = false;
#endif

inline constexpr int cache_line_bytes = 64;

/// The values are the compiler's degrees of locality.
enum class Cache { first = 3, second = 2 };

/// By default into the second-level cache, since a group may outgrow the first.
template <int Bytes = 1, Cache Level = Cache::second>
SHOAL_INLINE void prefetch(const void* memory) {
  SHOAL_UNROLL
  for (int byte = 0; byte < Bytes; byte += cache_line_bytes) {
    __builtin_prefetch(static_cast<const char*>(memory) + byte, 0, static_cast<int>(Level));
  }
}

/// a·b + c, rounded once where the hardware can. The backend fuses nowhere else, so two kernels
/// that are written alike agree to the bit.
template <class Native>
SHOAL_INLINE Native multiply_add(Native a, Native b, Native c) {
  [[maybe_unused]] constexpr bool single = sizeof(a[0]) == sizeof(float);
#if defined(__FMA__)
  if constexpr (sizeof(Native) == 64) {
    if constexpr (single) return _mm512_fmadd_ps(a, b, c);
    if constexpr (!single) return _mm512_fmadd_pd(a, b, c);
  } else if constexpr (sizeof(Native) == 32) {
    if constexpr (single) return _mm256_fmadd_ps(a, b, c);
    if constexpr (!single) return _mm256_fmadd_pd(a, b, c);
  } else {
    if constexpr (single) return _mm_fmadd_ps(a, b, c);
    if constexpr (!single) return _mm_fmadd_pd(a, b, c);
  }
#elif defined(__aarch64__)
  if constexpr (single) return vfmaq_f32(c, a, b);
  if constexpr (!single) return vfmaq_f64(c, a, b);
#else
  return a * b + c;
#endif
}

/// c − a·b. Given a negated factor, GCC spends an instruction on it if several products share it.
template <class Native>
SHOAL_INLINE Native multiply_subtract(Native a, Native b, Native c) {
#if defined(__FMA__)
  constexpr bool single = sizeof(a[0]) == sizeof(float);
  if constexpr (sizeof(Native) == 64) {
    if constexpr (single) return _mm512_fnmadd_ps(a, b, c);
    if constexpr (!single) return _mm512_fnmadd_pd(a, b, c);
  } else if constexpr (sizeof(Native) == 32) {
    if constexpr (single) return _mm256_fnmadd_ps(a, b, c);
    if constexpr (!single) return _mm256_fnmadd_pd(a, b, c);
  } else {
    if constexpr (single) return _mm_fnmadd_ps(a, b, c);
    if constexpr (!single) return _mm_fnmadd_pd(a, b, c);
  }
#else
  return multiply_add(-a, b, c);
#endif
}

/// Keeps the compiler from loading a value again for each use, which GCC prefers.
template <class Native>
SHOAL_INLINE void keep_in_register([[maybe_unused]] Native& value) {
#if defined(__SSE2__)
  asm("" : "+v"(value));
#endif
}

/// Whether a comparison holds in some lane.
template <class Mask>
SHOAL_INLINE bool any(Mask mask) {
#if defined(__AVX512VL__)
  const auto bits = reinterpret_cast<__m512i>(mask);
  return _mm512_test_epi32_mask(bits, bits) != 0;
#elif defined(__AVX2__)
  return _mm256_movemask_epi8(reinterpret_cast<__m256i>(mask)) != 0;
#else
  std::uint64_t halves[2];
  std::memcpy(halves, &mask, sizeof halves);
  return (halves[0] | halves[1]) != 0;
#endif
}

}  // namespace shoal::detail::openmp
