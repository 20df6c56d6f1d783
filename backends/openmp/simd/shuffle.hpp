// Rearrangements of lanes, in registers.
#pragma once

#include <bit>
#include <utility>

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// Lane k of the result is lane `Source(k)` of a and b laid end to end.
template <auto Source, class Vector>
SHOAL_INLINE Vector shuffle(Vector a, Vector b) {
  return [&]<int... K>(std::integer_sequence<int, K...>) __attribute__((always_inline)) {
#ifdef __clang__
    return __builtin_shufflevector(a.lanes, b.lanes, Source(K)...);
#else
    return __builtin_shuffle(a.lanes, b.lanes, typename Vector::Mask{Source(K)...});
#endif
  }
  (std::make_integer_sequence<int, Vector::width>{});
}

/// Within each `Span` of lanes: every other `Piece` of a, and then of b.
template <int Width, int Span, int Piece, int Odd>
constexpr int dealt_source(int k) {
  const int place = 2 * (k % Span - k % Piece) + Odd * Piece + k % Piece;
  return k - k % Span + place % Span + place / Span * Width;
}

/// Transposes the squares of pieces that lie in each span of lanes, and in rows `Step` apart.
/// Dealing them into even and odd ones does that, if repeated for each halving of their number.
template <int Span, int Piece, int Step, class Vector, int Rows>
SHOAL_INLINE void transpose_pieces(Vector (&rows)[Rows]) {
  constexpr int side = Span / Piece;
  constexpr int rounds = std::countr_zero(unsigned{side});
  SHOAL_UNROLL
  for (int round = 0; round < rounds; ++round) {
    Vector dealt[Rows];
    SHOAL_UNROLL
    for (int i = 0; i < Rows; ++i) {
      const int row = i / Step % side;
      const int top = i - row * Step;
      const Vector a = rows[top + 2 * row % side * Step];
      const Vector b = rows[top + (2 * row + 1) % side * Step];
      dealt[i] = 2 * row < side ? shuffle<dealt_source<Vector::width, Span, Piece, 0>>(a, b)
                                : shuffle<dealt_source<Vector::width, Span, Piece, 1>>(a, b);
    }
    SHOAL_UNROLL
    for (int i = 0; i < Rows; ++i) rows[i] = dealt[i];
  }
}

/// Transposes a square, whose entries take several lanes if there are fewer rows than lanes. Blocks
/// of 16 bytes move first, and then the entries within them, so each shuffle is one instruction.
template <class Vector, int Rows>
SHOAL_INLINE void transpose_square(Vector (&rows)[Rows]) {
  constexpr int entry = Vector::width / Rows;
  constexpr int block = larger<int>(entry, Vector::width * 16 / sizeof(Vector));
  transpose_pieces<Vector::width, block, block / entry>(rows);
  transpose_pieces<block, entry, 1>(rows);
}

template <int Width, int Bit>
constexpr int blended_source(int k) {
  return (k & Bit) != 0 ? Width + k : k;
}

template <int Bits>
constexpr int partner_source(int k) {
  return k ^ Bits;
}

/// Exchanges the parts of complex numbers that lie as they do in memory.
template <class Vector>
SHOAL_INLINE Vector swap_pairs(Vector a) {
  return shuffle<partner_source<1>>(a, a);
}

template <int Part>
constexpr int plane_source(int k) {
  return 2 * k + Part;
}

template <int Width, int Half>
constexpr int interleaved_source(int k) {
  return k % 2 * Width + k / 2 + Half * Width / 2;
}

/// `even` and `odd` in turn.
template <class Vector>
SHOAL_INLINE Vector alternating(int even, int odd) {
  return shuffle<interleaved_source<Vector::width, 0>>(Vector(even), Vector(odd));
}

/// Loads one scalar of type T for each lane, from consecutive memory.
template <class T>
SHOAL_INLINE Lanes<T> load_consecutive(const RealOf<T>* memory) {
  using Vector = Simd<RealOf<T>>;
  const Vector first = Vector::load(memory);
  if constexpr (is_complex<T>) {
    const Vector second = Vector::load(memory + Vector::width);
    return {shuffle<plane_source<0>>(first, second), shuffle<plane_source<1>>(first, second)};
  } else {
    return first;
  }
}

template <class T>
SHOAL_INLINE void store_consecutive(RealOf<T>* memory, Lanes<T> value) {
  if constexpr (is_complex<T>) {
    constexpr int width = lane_count<T>;
    shuffle<interleaved_source<width, 0>>(value.re, value.im).store(memory);
    shuffle<interleaved_source<width, 1>>(value.re, value.im).store(memory + width);
  } else {
    value.store(memory);
  }
}

}  // namespace shoal::detail::openmp
