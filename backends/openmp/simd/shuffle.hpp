// Rearrangements of lanes, in registers.
#pragma once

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

template <int Width, int Block, int Half>
constexpr int swapped_block_source(int k) {
  return ((k & Block) == 0 ? k : Width + k - Block) + Half * Block;
}

/// Transposes a square, by swapping off-diagonal blocks of halving size. Where there are fewer rows
/// than lanes, an entry takes several lanes.
template <int Level = 1, class Vector, int Rows>
SHOAL_INLINE void transpose_square(Vector (&rows)[Rows]) {
  constexpr int block = Rows >> Level;
  if constexpr (block > 0) {
    constexpr int lanes = Vector::width >> Level;
    SHOAL_UNROLL
    for (int i = 0; i < Rows; ++i) {
      if ((i & block) != 0) continue;
      const Vector upper = rows[i];
      const Vector lower = rows[i + block];
      rows[i] = shuffle<swapped_block_source<Vector::width, lanes, 0>>(upper, lower);
      rows[i + block] = shuffle<swapped_block_source<Vector::width, lanes, 1>>(upper, lower);
    }
    transpose_square<Level + 1>(rows);
  }
}

constexpr int neighbour_source(int k) { return k ^ 1; }

/// Exchanges the parts of complex numbers that lie as they do in memory.
template <class Vector>
SHOAL_INLINE Vector swap_pairs(Vector a) {
  return shuffle<neighbour_source>(a, a);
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
