// A SIMD vector over the compiler's vector types, with the arithmetic of core/real.hpp.
#pragma once

#include <cstring>
#include <type_traits>

#include <shoal/core/complex.hpp>

namespace shoal::detail::openmp {

#if defined(__AVX512F__)
inline constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr int vector_bytes = 32;
#else
inline constexpr int vector_bytes = 16;
#endif

template <class Number>
struct Simd {
  static constexpr int width = vector_bytes / sizeof(Number);
  using Native [[gnu::vector_size(vector_bytes)]] = Number;
  using Mask = decltype(Native{} < Native{});

  Native lanes;

  Simd() = default;
  SHOAL_INLINE Simd(Native native) : lanes(native) {}
  /// The same value in every lane.
  template <class Scalar, std::enable_if_t<std::is_arithmetic_v<Scalar>, int> = 0>
  SHOAL_INLINE Simd(Scalar value) : lanes(static_cast<Number>(value) - Native{}) {}

  static SHOAL_INLINE Simd load(const Number* memory) {
    Native native;
    std::memcpy(&native, memory, sizeof native);
    return native;
  }
  SHOAL_INLINE void store(Number* memory) const { std::memcpy(memory, &lanes, sizeof lanes); }

  friend SHOAL_INLINE Simd operator-(Simd a) { return -a.lanes; }
  friend SHOAL_INLINE Simd operator+(Simd a, Simd b) { return a.lanes + b.lanes; }
  friend SHOAL_INLINE Simd operator-(Simd a, Simd b) { return a.lanes - b.lanes; }
  friend SHOAL_INLINE Simd operator*(Simd a, Simd b) { return a.lanes * b.lanes; }
  friend SHOAL_INLINE Simd operator/(Simd a, Simd b) { return a.lanes / b.lanes; }
  friend SHOAL_INLINE Mask operator<(Simd a, Simd b) { return a.lanes < b.lanes; }
  friend SHOAL_INLINE Mask operator>(Simd a, Simd b) { return a.lanes > b.lanes; }
  friend SHOAL_INLINE Mask operator==(Simd a, Simd b) { return a.lanes == b.lanes; }

  friend SHOAL_INLINE Simd select(Mask mask, Simd a, Simd b) { return mask ? a.lanes : b.lanes; }
  friend SHOAL_INLINE Simd magnitude(Simd a) { return select(a < Simd(0), -a, a); }

  // The loop becomes one instruction, given -fno-math-errno.
  friend SHOAL_INLINE Simd square_root(Simd a) {
    Number roots[width];
    a.store(roots);
#pragma omp simd simdlen(vector_bytes / sizeof(Number))
    for (int lane = 0; lane < width; ++lane) roots[lane] = std::sqrt(roots[lane]);
    return load(roots);
  }
};

/// The same entry of several matrices of scalar type T.
template <class T>
using Lanes = std::conditional_t<is_complex<T>, Complex<Simd<RealOf<T>>>, Simd<RealOf<T>>>;

/// The number of matrices in a group.
template <class T>
inline constexpr int lane_count = Simd<RealOf<T>>::width;

template <class T>
SHOAL_INLINE Lanes<T> in_every_lane(T value) {
  if constexpr (is_complex<T>) {
    return {value.re, value.im};
  } else {
    return value;
  }
}

}  // namespace shoal::detail::openmp

template <class Scalar>
struct shoal::detail::ValueTraits<shoal::detail::openmp::Simd<Scalar>> {
  using Real = openmp::Simd<Scalar>;
  using Number = Scalar;
  static constexpr bool is_complex = false;
};
