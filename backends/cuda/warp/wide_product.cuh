// Eight terms of a product of floats or doubles, on a warp's tensor cores. Lane 4g + t holds two
// terms of rows g and g + 8 of A, as `a[half][term]`, and the same two of column g of B.
#pragma once

#include <shoal/backends/cuda/warp/tensor_product.cuh>
#include <shoal/core/half.hpp>

namespace shoal::detail::cuda {

inline constexpr int wide_terms = 8;

/// A float as the sum of two TF32 numbers, which the tensor cores take.
struct SplitFloat {
  unsigned high;
  unsigned low;

  SplitFloat() = default;
  SHOAL_DEVICE SplitFloat(float value)
      : high(round_off_13_bits(value)),
        low(same_bits_as<unsigned>(value - same_bits_as<float>(high))) {}

 private:
  static SHOAL_DEVICE unsigned round_off_13_bits(float value) {
    return (same_bits_as<unsigned>(value) + 0x1000U) & ~0x1fffU;
  }
};

template <class Real>
using WideFactor = std::conditional_t<sizeof(Real) == sizeof(float), SplitFloat, Real>;

/// Three products of parts, the small ones first. The tensor cores round towards zero, so they only
/// sum these few terms. With `Swapped`, the bits are those of Bᵀ·Aᵀ without it.
template <bool Swapped>
SHOAL_DEVICE void add_wide_terms(float (&c)[2][2], const SplitFloat (&a)[2][2],
                                 const SplitFloat (&b)[2]) {
  float sum[2][2] = {};
  const auto add = [&](unsigned SplitFloat::*of_a, unsigned SplitFloat::*of_b) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, "
        "{%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sum[0][0]), "+f"(sum[0][1]), "+f"(sum[1][0]), "+f"(sum[1][1])
        : "r"(a[0][0].*of_a), "r"(a[1][0].*of_a), "r"(a[0][1].*of_a), "r"(a[1][1].*of_a),
          "r"(b[0].*of_b), "r"(b[1].*of_b));
  };
  if (Swapped) add(&SplitFloat::high, &SplitFloat::low);
  add(&SplitFloat::low, &SplitFloat::high);
  if (!Swapped) add(&SplitFloat::high, &SplitFloat::low);
  add(&SplitFloat::high, &SplitFloat::high);
  SHOAL_UNROLL
  for (int place = 0; place < 4; ++place) c[place / 2][place % 2] += sum[place / 2][place % 2];
}

template <bool Swapped>
SHOAL_DEVICE void add_wide_terms(double (&c)[2][2], const double (&a)[2][2], const double (&b)[2]) {
  SHOAL_UNROLL
  for (int term = 0; term < 2; ++term) tensor_multiply_add(c, a[0][term], a[1][term], b[term]);
}

}  // namespace shoal::detail::cuda
