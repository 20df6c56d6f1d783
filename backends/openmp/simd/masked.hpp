// Loads and stores that touch only the lanes whose bit is set, which the compiler's vector types
// cannot express.
#pragma once

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

#if defined(__AVX512F__)

SHOAL_INLINE Simd<float> load_masked(const float* memory, unsigned bits) {
  return _mm512_maskz_loadu_ps(static_cast<__mmask16>(bits), memory);
}
SHOAL_INLINE Simd<double> load_masked(const double* memory, unsigned bits) {
  return _mm512_maskz_loadu_pd(static_cast<__mmask8>(bits), memory);
}
SHOAL_INLINE void store_masked(float* memory, unsigned bits, Simd<float> value) {
  _mm512_mask_storeu_ps(memory, static_cast<__mmask16>(bits), value.lanes);
}
SHOAL_INLINE void store_masked(double* memory, unsigned bits, Simd<double> value) {
  _mm512_mask_storeu_pd(memory, static_cast<__mmask8>(bits), value.lanes);
}

#elif defined(__AVX2__)

// AVX2 reads a mask from the lanes' sign bits.
SHOAL_INLINE __m256i float_mask(unsigned bits) {
  return _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(bits)),
                           _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
}
SHOAL_INLINE __m256i double_mask(unsigned bits) {
  return _mm256_sllv_epi64(_mm256_set1_epi64x(bits), _mm256_setr_epi64x(63, 62, 61, 60));
}

SHOAL_INLINE Simd<float> load_masked(const float* memory, unsigned bits) {
  return _mm256_maskload_ps(memory, float_mask(bits));
}
SHOAL_INLINE Simd<double> load_masked(const double* memory, unsigned bits) {
  return _mm256_maskload_pd(memory, double_mask(bits));
}
SHOAL_INLINE void store_masked(float* memory, unsigned bits, Simd<float> value) {
  if (bits == 0xff) return value.store(memory);  // Masked stores are slow on many AVX2 cores.
  _mm256_maskstore_ps(memory, float_mask(bits), value.lanes);
}
SHOAL_INLINE void store_masked(double* memory, unsigned bits, Simd<double> value) {
  if (bits == 0xf) return value.store(memory);
  _mm256_maskstore_pd(memory, double_mask(bits), value.lanes);
}

#else

template <class Number>
SHOAL_INLINE Simd<Number> load_masked(const Number* memory, unsigned bits) {
  if (bits + 1 == 1U << Simd<Number>::width) return Simd<Number>::load(memory);
  Simd<Number> value(0);
  for (int lane = 0; lane < Simd<Number>::width; ++lane) {
    if ((bits >> lane & 1) != 0) value.lanes[lane] = memory[lane];
  }
  return value;
}

template <class Number>
SHOAL_INLINE void store_masked(Number* memory, unsigned bits, Simd<Number> value) {
  if (bits + 1 == 1U << Simd<Number>::width) return value.store(memory);
  for (int lane = 0; lane < Simd<Number>::width; ++lane) {
    if ((bits >> lane & 1) != 0) memory[lane] = value.lanes[lane];
  }
}

#endif

/// The bits of the first `count` lanes.
SHOAL_INLINE constexpr unsigned first_lanes(Index count) { return (1U << count) - 1; }

// With a constant mask, plain moves can often do the same for less.

template <unsigned Bits, class Number>
SHOAL_INLINE Simd<Number> load_masked(const Number* memory) {
  if constexpr (Bits + 1 == 1U << Simd<Number>::width) {
    return Simd<Number>::load(memory);
  } else {
    return load_masked(memory, Bits);
  }
}

/// Stores the wanted ones of `Count` lanes from `First` on, by halving until a piece is whole.
template <unsigned Bits, int First, int Count, class Number>
SHOAL_INLINE void store_pieces(Number* memory, Simd<Number> value) {
  constexpr unsigned piece_bits = ((1U << Count) - 1) << First;
  if constexpr ((Bits & piece_bits) == piece_bits) {
    // By way of a vector type, so that the piece is cut out in a register.
    using Piece [[gnu::vector_size(Count * sizeof(Number))]] = Number;
    Piece piece;
    std::memcpy(&piece, reinterpret_cast<const Number*>(&value.lanes) + First, sizeof piece);
    std::memcpy(memory + First, &piece, sizeof piece);
  } else if constexpr ((Bits & piece_bits) != 0) {
    store_pieces<Bits, First, Count / 2>(memory, value);
    store_pieces<Bits, First + Count / 2, Count / 2>(memory, value);
  }
}

template <unsigned Bits, class Number>
SHOAL_INLINE void store_masked(Number* memory, Simd<Number> value) {
#if defined(__AVX512F__)
  store_masked(memory, Bits, value);
#else
  store_pieces<Bits, 0, Simd<Number>::width>(memory, value);
#endif
}

}  // namespace shoal::detail::openmp
