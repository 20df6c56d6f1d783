// Screens each lane for non-finite entries, and scales it so that an algorithm stays in range.
#pragma once

#include <shoal/backends/openmp/lanes/matrix.hpp>
#include <shoal/backends/openmp/simd/exponent.hpp>
#include <shoal/core/info.hpp>
#include <shoal/core/scaling.hpp>

namespace shoal::detail::openmp {

/// The bits of the larger part's magnitude. As integers they put NaN above every number.
template <class Value>
SHOAL_INLINE Integers<Value> size_bits(Value x) {
  if constexpr (is_complex<Value>) {
    return larger(size_bits(x.re), size_bits(x.im));
  } else {
    return magnitude(x).bits();
  }
}

/// NaN or infinite if any entry is.
template <class Value>
SHOAL_INLINE RealOf<Value> largest_entry(const Matrix<Value>& a) {
  Integers<Value> largest = 0;
  for (Index i = 0; i < a.rows; ++i) {
    Integers<Value> in_row = 0;  // A chain of its own, which overlaps with the next row's.
    for (Index j = 0; j < a.cols; ++j) in_row = larger(in_row, size_bits(a(i, j)));
    largest = larger(largest, in_row);
  }
  return RealOf<Value>::from_bits(largest);
}

/// A cheaper stand-in for largest_entry, with the same exponent and leading digits. Few instruction
/// sets have a maximum of 64-bit integers, so it takes that of each half. Inf may come back as NaN.
template <class Value>
SHOAL_INLINE RealOf<Value> roughly_largest_entry(const Matrix<Value>& a, Part part = Part::all) {
  using Words = Simd<std::uint32_t>;
  Words largest = 0;
  const auto take = [&](RealOf<Value> x) {
    largest = larger(largest, Words(reinterpret_cast<Words::Native>(magnitude(x).lanes)));
  };
  const auto take_parts = [&](const Value& entry) {
    take(real_part(entry));
    if constexpr (is_complex<Value>) take(entry.im);
  };
  for_each_entry(a, take_parts, part);
  return reinterpret_cast<typename RealOf<Value>::Native>(largest.lanes);
}

/// `info_not_finite` or zero.
template <class Number>
SHOAL_INLINE Integers<Number> verdict_on(Simd<Number> largest) {
  const Integers<Number> infinity = Simd<Number>(Limits<Number>::infinity).bits();
  return select(largest.bits() < infinity, Integers<Number>(0), info_not_finite);
}

/// The first verdict that is not zero.
template <class Integer>
SHOAL_INLINE Simd<Integer> first_of(Simd<Integer> info, Simd<Integer> later) {
  return select(info == 0, later, info);
}

/// Returns the verdict on A's entries. A lane that fails goes on as a zero matrix.
template <class Value>
SHOAL_INLINE Integers<Value> screen(const Matrix<Value>& a, Part part = Part::all) {
  const Integers<Value> info = verdict_on(roughly_largest_entry(a, part));
  if (any(info != 0)) fill_lanes(a, info != 0, Value(0), part);
  return info;
}

template <class Value>
SHOAL_NOINLINE void scale_every_lane(Matrix<Value> a, Integers<Value> exponent, Part part) {
  const PowerOfTwo<NumberOf<Value>> factor(exponent);
  for_each_entry(
      a, [&](Value& entry) { entry = factor.times(entry); }, part);
}

/// Multiplies by 2^exponent.
template <class Value>
SHOAL_INLINE void scale(const Matrix<Value>& a, Integers<Value> exponent, Part part = Part::all) {
  if (any(exponent != 0)) scale_every_lane(a, exponent, part);
}

/// The matrix that was given is 2^exponent times the one that is left, or that was factored.
template <class Value>
struct Scaled {
  Integers<Value> info = 0;
  Integers<Value> exponent = 0;
};

/// As exponent_to_remove, and zero where `largest` is not finite.
template <Arithmetic Kind, class Number>
SHOAL_NOINLINE Integers<Number> exponent_to_remove_from(Simd<Number> largest) {
  const Integers<Number> verdict = verdict_on(largest);  // Raises no exception, even on a NaN.
  Integers<Number> exponent = 0;
  for (int lane = 0; lane < lane_count<Number>; ++lane) {
    const Number size = largest.lanes[lane];
    if (verdict.lanes[lane] == 0) exponent.lanes[lane] = exponent_to_remove<Kind>(size);
  }
  return exponent;
}

/// Whether a matrix with this largest entry is finite and needs no scaling.
template <Arithmetic Kind, class Number>
SHOAL_INLINE MaskOf<Number> is_usual_size(Simd<Number> largest) {
  using Usual = UsualSizes<Kind, Number>;
  return (largest.bits() > Simd<Number>(Usual::above).bits()) &
         (largest.bits() < Simd<Number>(Usual::below).bits());
}

/// The exponent that A should lose.
template <Arithmetic Kind, class Value>
SHOAL_INLINE Integers<Value> excess_exponent(const Matrix<Value>& a) {
  const RealOf<Value> largest = roughly_largest_entry(a);
  return any(~is_usual_size<Kind>(largest)) ? exponent_to_remove_from<Kind>(largest) : 0;
}

/// Screens A, and finds the exponent that it should lose.
template <Arithmetic Kind, class Value>
SHOAL_INLINE Scaled<Value> survey(const Matrix<Value>& a, Part part = Part::all) {
  const RealOf<Value> largest = roughly_largest_entry(a, part);
  if (!any(~is_usual_size<Kind>(largest))) [[likely]] {
    return {};
  }
  const Integers<Value> info = verdict_on(largest);
  if (any(info != 0)) fill_lanes(a, info != 0, Value(0), part);
  return {info, exponent_to_remove_from<Kind>(largest)};
}

template <Arithmetic Kind, class Value>
SHOAL_INLINE Scaled<Value> bring_into_range(const Matrix<Value>& a, Part part = Part::all) {
  const Scaled<Value> found = survey<Kind>(a, part);
  scale(a, -found.exponent, part);
  return found;
}

/// Screens up to a block of right-hand sides, calls `substitute()`, and returns the verdict on
/// them. Each column has its own scale, since a huge one's would flush a tiny one.
template <class Value, class Substitute>
SHOAL_INLINE Integers<Value> solve_in_range(const Matrix<Value>& x, Integers<Value> matrix_exponent,
                                            const Substitute& substitute) {
  Integers<Value> info = 0;
  Integers<Value> removed[column_block];
  for (Index j = 0; j < x.cols; ++j) {
    const Scaled<Value> given = survey<Arithmetic::substitution>(x.column(j));
    info = first_of(info, given.info);
    removed[j] = exponent_for_right_side(given.exponent, matrix_exponent);
    scale(x.column(j), -removed[j]);
  }
  substitute();
  for (Index j = 0; j < x.cols; ++j) scale(x.column(j), removed[j] - matrix_exponent);
  return info;
}

}  // namespace shoal::detail::openmp
