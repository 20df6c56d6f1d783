// Loads and stores that touch only the lanes whose bit is set, which the compiler's vector types
// cannot express.
#pragma once

#include <bit>

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// The bits of the first `count` lanes.
SHOAL_INLINE constexpr unsigned first_lanes(Index count) { return (1U << count) - 1; }

#if defined(__AVX512VL__)

inline constexpr bool has_masked_stores = true;

template <int Bytes = vector_bytes>
SHOAL_INLINE Simd<float, Bytes> load_masked(const float* memory, unsigned bits) {
  if constexpr (Bytes == 64) return _mm512_maskz_loadu_ps(bits, memory);
  if constexpr (Bytes == 32) return _mm256_maskz_loadu_ps(bits, memory);
  if constexpr (Bytes == 16) return _mm_maskz_loadu_ps(bits, memory);
}

template <int Bytes = vector_bytes>
SHOAL_INLINE Simd<double, Bytes> load_masked(const double* memory, unsigned bits) {
  if constexpr (Bytes == 64) return _mm512_maskz_loadu_pd(bits, memory);
  if constexpr (Bytes == 32) return _mm256_maskz_loadu_pd(bits, memory);
  if constexpr (Bytes == 16) return _mm_maskz_loadu_pd(bits, memory);
}

template <int Bytes>
SHOAL_INLINE void store_masked(float* memory, unsigned bits, Simd<float, Bytes> value) {
  if constexpr (Bytes == 64) _mm512_mask_storeu_ps(memory, bits, value.lanes);
  if constexpr (Bytes == 32) _mm256_mask_storeu_ps(memory, bits, value.lanes);
  if constexpr (Bytes == 16) _mm_mask_storeu_ps(memory, bits, value.lanes);
}

template <int Bytes>
SHOAL_INLINE void store_masked(double* memory, unsigned bits, Simd<double, Bytes> value) {
  if constexpr (Bytes == 64) _mm512_mask_storeu_pd(memory, bits, value.lanes);
  if constexpr (Bytes == 32) _mm256_mask_storeu_pd(memory, bits, value.lanes);
  if constexpr (Bytes == 16) _mm_mask_storeu_pd(memory, bits, value.lanes);
}

#else

inline constexpr bool has_masked_stores = false;

#if defined(__AVX2__)
/// AVX2 reads a mask from the lanes' sign bits.
template <class Number>
SHOAL_INLINE __m256i sign_mask(unsigned bits) {
  const __m256i shifts = sizeof(Number) == sizeof(float)
                             ? _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24)
                             : _mm256_setr_epi32(31, 31, 30, 30, 29, 29, 28, 28);
  return _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(bits)), shifts);
}
#endif

template <int Bytes = vector_bytes, class Number>
SHOAL_INLINE Simd<Number, Bytes> load_masked(const Number* memory, unsigned bits) {
  using Vector = Simd<Number, Bytes>;
#if defined(__AVX2__)
  const auto* const words = reinterpret_cast<const float*>(memory);
  const __m256i mask = sign_mask<Number>(bits);
  if constexpr (Bytes == 32) {
    return reinterpret_cast<typename Vector::Native>(_mm256_maskload_ps(words, mask));
  } else {
    return reinterpret_cast<typename Vector::Native>(
        _mm_maskload_ps(words, _mm256_castsi256_si128(mask)));
  }
#else
  if (bits == first_lanes(Vector::width)) return Vector::load(memory);
  Vector value(0);
  for (int lane = 0; lane < Vector::width; ++lane) {
    if ((bits >> lane & 1) != 0) value.lanes[lane] = memory[lane];
  }
  return value;
#endif
}

/// Lane by lane even on AVX2, whose masked stores take some cores dozens of cycles.
template <int Bytes, class Number>
SHOAL_INLINE void store_masked(Number* memory, unsigned bits, Simd<Number, Bytes> value) {
  if (bits == first_lanes(value.width)) return value.store(memory);
  for (; bits != 0; bits &= bits - 1) {
    const int lane = std::countr_zero(bits);
    memory[lane] = value.lanes[lane];
  }
}

#endif

// With a constant mask, plain moves can often do the same for less. Unwanted lanes hold anything.

template <unsigned Bits, class Number>
SHOAL_INLINE Simd<Number> load_lanes(const Number* memory) {
  if constexpr (Bits + 1 == 1U << Simd<Number>::width) {
    return Simd<Number>::load(memory);
  } else if constexpr (Bits == 1) {
    return *memory;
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
SHOAL_INLINE void store_lanes(Number* memory, Simd<Number> value) {
#if defined(__AVX512VL__)
  constexpr bool is_one_piece =
      std::has_single_bit(Bits + 1) && std::has_single_bit<unsigned>(std::popcount(Bits));
  if constexpr (!is_one_piece) return store_masked(memory, Bits, value);
#endif
  store_pieces<Bits, 0, Simd<Number>::width>(memory, value);
}

}  // namespace shoal::detail::openmp
