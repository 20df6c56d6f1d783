// A SIMD vector over the compiler's vector types, with the arithmetic of core/real.hpp.
#pragma once

#include <cstring>
#include <type_traits>

#include <shoal/backends/openmp/simd/native.hpp>
#include <shoal/core/complex.hpp>

namespace shoal::detail::openmp {

template <class Scalar, int Bytes = vector_bytes>
struct Simd {
  using Number = Scalar;
  static constexpr int width = Bytes / sizeof(Number);
  using Native [[gnu::vector_size(Bytes)]] = Number;
  /// All ones in the lanes where a comparison holds. It takes &, | and ~.
  using Mask = decltype(Native{} < Native{});
  /// As wide as a Number, so that one Mask serves both.
  using Integer = std::conditional_t<sizeof(Number) == 4, std::int32_t, std::int64_t>;

  Native lanes;

  Simd() = default;
  SHOAL_INLINE Simd(Native native) : lanes(native) {}
  /// The same value in every lane.
  template <class Other, std::enable_if_t<std::is_arithmetic_v<Other>, int> = 0>
  SHOAL_INLINE Simd(Other value) : lanes(static_cast<Number>(value) - Native{}) {}

  static SHOAL_INLINE Simd load(const Number* memory) {
    Native native;
    std::memcpy(&native, memory, sizeof native);
    return native;
  }
  SHOAL_INLINE void store(Number* memory) const { std::memcpy(memory, &lanes, sizeof lanes); }

  static SHOAL_INLINE Simd from_bits(Simd<Integer, Bytes> bits) {
    return reinterpret_cast<Native>(bits.lanes);
  }
  [[nodiscard]] SHOAL_INLINE Simd<Integer, Bytes> bits() const {
    return reinterpret_cast<typename Simd<Integer, Bytes>::Native>(lanes);
  }

  friend SHOAL_INLINE Simd operator-(Simd a) { return -a.lanes; }
  friend SHOAL_INLINE Simd operator+(Simd a, Simd b) { return a.lanes + b.lanes; }
  friend SHOAL_INLINE Simd operator-(Simd a, Simd b) { return a.lanes - b.lanes; }
  friend SHOAL_INLINE Simd operator*(Simd a, Simd b) { return a.lanes * b.lanes; }
  friend SHOAL_INLINE Simd operator/(Simd a, Simd b) { return a.lanes / b.lanes; }
  friend SHOAL_INLINE Mask operator<(Simd a, Simd b) { return a.lanes < b.lanes; }
  friend SHOAL_INLINE Mask operator>(Simd a, Simd b) { return a.lanes > b.lanes; }
  friend SHOAL_INLINE Mask operator==(Simd a, Simd b) { return a.lanes == b.lanes; }
  friend SHOAL_INLINE Mask operator!=(Simd a, Simd b) { return a.lanes != b.lanes; }

  friend SHOAL_INLINE Simd select(Mask mask, Simd a, Simd b) { return mask ? a.lanes : b.lanes; }
  friend SHOAL_INLINE Simd larger(Simd a, Simd b) { return b.lanes > a.lanes ? b.lanes : a.lanes; }
  friend SHOAL_INLINE Simd smaller(Simd a, Simd b) { return b.lanes < a.lanes ? b.lanes : a.lanes; }

  friend SHOAL_INLINE void add_product(Simd& sum, Simd a, Simd b) {
    sum = multiply_add(a.lanes, b.lanes, sum.lanes);
  }
  friend SHOAL_INLINE void subtract_product(Simd& sum, Simd a, Simd b) {
    sum = multiply_subtract(a.lanes, b.lanes, sum.lanes);
  }

  friend SHOAL_INLINE Simd magnitude(Simd a) { return from_bits(a.bits().lanes & ~sign_bit); }

  /// Negates `a` where `signs` has its sign bit set.
  friend SHOAL_INLINE Simd times_sign(Simd a, Simd signs) {
    return from_bits(a.bits().lanes ^ (signs.bits().lanes & sign_bit));
  }

  // The loop becomes one instruction, given -fno-math-errno.
  friend SHOAL_INLINE Simd square_root(Simd a) {
    Number roots[width];
    a.store(roots);
#pragma omp simd simdlen(Bytes / sizeof(Number))
    for (int lane = 0; lane < width; ++lane) roots[lane] = std::sqrt(roots[lane]);
    return load(roots);
  }

  static constexpr Integer sign_bit = std::numeric_limits<Integer>::min();
};

/// The same entry of several matrices of scalar type T.
template <class T>
using Lanes = std::conditional_t<is_complex<T>, Complex<Simd<RealOf<T>>>, Simd<RealOf<T>>>;

/// The number of matrices in a group. T is a scalar, or lanes of one.
template <class T>
inline constexpr int lane_count = Simd<NumberOf<T>>::width;

/// A row number, an exponent or an `info` for each lane.
template <class T>
using Integers = Simd<typename Simd<NumberOf<T>>::Integer>;

template <class T>
using MaskOf = typename Simd<NumberOf<T>>::Mask;

template <class T>
SHOAL_INLINE Lanes<T> in_every_lane(T value) {
  if constexpr (is_complex<T>) {
    return {value.re, value.im};
  } else {
    return value;
  }
}

template <class Value>
SHOAL_INLINE Value loaded_once(Value value) {
  if constexpr (is_complex<Value>) {
    return {loaded_once(value.re), loaded_once(value.im)};
  } else {
    keep_in_register(value.lanes);
    return value;
  }
}

template <class Value>
SHOAL_INLINE MaskOf<Value> is_zero(Value x) {
  if constexpr (is_complex<Value>) {
    return (x.re == 0) & (x.im == 0);
  } else {
    return x == 0;
  }
}

template <class Value>
SHOAL_INLINE auto get_lane(const Value& value, int lane) {
  if constexpr (is_complex<Value>) {
    return Complex<NumberOf<Value>>{value.re.lanes[lane], value.im.lanes[lane]};
  } else {
    return NumberOf<Value>{value.lanes[lane]};
  }
}

template <class T>
SHOAL_INLINE void set_lane(Lanes<T>& value, int lane, T scalar) {
  if constexpr (is_complex<T>) {
    set_lane(value.re, lane, scalar.re);
    set_lane(value.im, lane, scalar.im);
  } else {
    // Through a pointer, or the compiler rewrites the whole vector.
    reinterpret_cast<T*>(&value.lanes)[lane] = scalar;
  }
}

}  // namespace shoal::detail::openmp

template <class Scalar>
struct shoal::detail::ValueTraits<shoal::detail::openmp::Simd<Scalar>> {
  using Real = openmp::Simd<Scalar>;
  using Number = Scalar;
  static constexpr bool is_complex = false;
};
