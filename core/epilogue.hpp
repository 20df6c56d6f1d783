// What a product may do to its result before that is written.
#pragma once

#include <numbers>

#include <shoal/core/batch.hpp>
#include <shoal/core/half.hpp>

namespace shoal {

enum class Activation {
  none,
  /// max(x, 0)
  relu,
  /// x·Φ(x), where Φ is the normal distribution function. It is not the tanh approximation.
  gelu,
  /// 1 / (1 + e⁻ˣ)
  sigmoid,
};

namespace detail {

template <std::floating_point Number>
SHOAL_INLINE Number complementary_error_function(Number x) {
  return std::erfc(x);
}

template <std::floating_point Number>
SHOAL_INLINE Number unfused_sum(Number a, Number b) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Number) == sizeof(float)) {
    return __fadd_rn(a, b);
  } else {
    return __dadd_rn(a, b);
  }
#else
  return a + b;
#endif
}

/// For a number or a SIMD vector. NaN stays NaN, and the infinities give the limits.
template <class Value>
SHOAL_INLINE Value activate(Activation activation, Value x) {
  if constexpr (!is_complex<Value>) {
    const auto is_negative = x < Value(0);
    if (activation == Activation::relu) return select(is_negative, Value(0), x);
    if (activation == Activation::sigmoid) {
      const Value small = exponential(-magnitude(x));
      return select(is_negative, small, Value(1)) / (Value(1) + small);
    }
    if (activation == Activation::gelu) {
      constexpr auto root_of_half = static_cast<NumberOf<Value>>(std::numbers::sqrt2 / 2);
      const Value tail =
          complementary_error_function(magnitude(x) * Value(root_of_half)) * Value(0.5);
      const Value share = select(is_negative, tail, Value(1) - tail);
      return select(share == Value(0), Value(0), x) * share;
    }
  }
  return x;
}

/// Adds the bias, and then applies the activation.
template <class Result>
struct Epilogue {
  /// It has the result's extents. Its pointer is null if there is none.
  MatrixBatch<const Result> bias{};
  Activation activation = Activation::none;

  SHOAL_INLINE bool has_bias() const { return bias.data != nullptr; }
  SHOAL_INLINE bool is_active() const { return has_bias() || activation != Activation::none; }
  [[nodiscard]] Epilogue transposed() const { return {bias.transposed(), activation}; }

  /// Entry (i, j) of the bias that starts at `first`, or zero if there is none.
  SHOAL_INLINE Widened<Result> bias_at(const Result* first, Index i, Index j) const {
    if (!has_bias()) return Widened<Result>(0);
    const Widened<Result> entry = first[i * bias.row_stride + j * bias.col_stride];
    return bias.conjugated ? conjugate(entry) : entry;
  }

  /// The sum is never fused with a product that went into `entry`, so that kernels agree to the
  /// bit.
  SHOAL_INLINE Widened<Result> apply(Widened<Result> entry, Widened<Result> bias_entry) const {
    if constexpr (is_complex<Result>) {
      return {unfused_sum(entry.re, bias_entry.re), unfused_sum(entry.im, bias_entry.im)};
    } else {
      return activate(activation, unfused_sum(entry, bias_entry));
    }
  }
};

}  // namespace detail
}  // namespace shoal
