// The little that code needs in order to compile for both host and device without Kokkos.
#pragma once

#include <cstdint>

#if defined(__CUDACC__) || defined(__HIPCC__)
#define SHOAL_INLINE __host__ __device__ inline __attribute__((always_inline))
#else
#define SHOAL_INLINE inline __attribute__((always_inline))
#endif

// For a function so large that a copy in each caller would only cost compile time.
#define SHOAL_NOINLINE __attribute__((noinline))

// Unrolls a loop of constant length, so that the arrays it indexes can live in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define SHOAL_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define SHOAL_UNROLL
#else
#define SHOAL_UNROLL _Pragma("GCC unroll 32")
#endif

namespace shoal {

/// Extents, strides and offsets.
using Index = std::int64_t;

namespace detail {

// std::min and std::max cannot be called from device code.
template <class T>
SHOAL_INLINE constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}

template <class T>
SHOAL_INLINE constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

SHOAL_INLINE constexpr Index divide_rounding_up(Index count, Index size) {
  return (count + size - 1) / size;
}

}  // namespace detail
}  // namespace shoal
