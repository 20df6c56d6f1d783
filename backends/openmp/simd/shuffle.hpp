// Rearrangements of lanes, in registers.
#pragma once

#include <utility>

#include <shoal/backends/openmp/simd/vector.hpp>

namespace shoal::detail::openmp {

/// Lane k of the result is lane `Source(k)` of a and b laid end to end.
template <auto Source, class Number>
SHOAL_INLINE Simd<Number> shuffle(Simd<Number> a, Simd<Number> b) {
  return [&]<int... K>(std::integer_sequence<int, K...>) __attribute__((always_inline)) {
#ifdef __clang__
    return __builtin_shufflevector(a.lanes, b.lanes, Source(K)...);
#else
    return __builtin_shuffle(a.lanes, b.lanes, typename Simd<Number>::Mask{Source(K)...});
#endif
  }
  (std::make_integer_sequence<int, Simd<Number>::width>{});
}

template <int Width, int Block, int Half>
constexpr int swapped_block_source(int k) {
  return ((k & Block) == 0 ? k : Width + k - Block) + Half * Block;
}

/// Transposes a square of vectors, by swapping off-diagonal blocks of doubling size.
template <int Block = 1, class Number, int Width>
SHOAL_INLINE void transpose_square(Simd<Number> (&rows)[Width]) {
  SHOAL_UNROLL
  for (int i = 0; i < Width; ++i) {
    if ((i & Block) != 0) continue;
    const Simd<Number> upper = rows[i];
    const Simd<Number> lower = rows[i + Block];
    rows[i] = shuffle<swapped_block_source<Width, Block, 0>>(upper, lower);
    rows[i + Block] = shuffle<swapped_block_source<Width, Block, 1>>(upper, lower);
  }
  if constexpr (2 * Block < Width) transpose_square<2 * Block>(rows);
}

constexpr int neighbour_source(int k) { return k ^ 1; }

/// Exchanges the parts of complex numbers that lie as they do in memory.
template <class Number>
SHOAL_INLINE Simd<Number> swap_pairs(Simd<Number> a) {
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
template <class Number>
SHOAL_INLINE Simd<Number> alternating(Number even, Number odd) {
  return shuffle<interleaved_source<Simd<Number>::width, 0>>(Simd<Number>(even), Simd<Number>(odd));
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
