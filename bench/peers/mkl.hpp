// The little of MKL's C interface that is needed, so that its headers are not.
#pragma once

#include "harness/contender.hpp"
#include "peers/shared_library.hpp"

namespace shoal::bench::mkl {

// The values of CBLAS's enumerations, which MKL's own share.
inline constexpr int column_major = 102;
inline constexpr int plain = 111;
inline constexpr int upper = 121;
inline constexpr int lower = 122;
inline constexpr int non_unit = 131;
inline constexpr int left = 141;

/// The real compact routines do not take the conjugate transpose for the transpose.
template <class T>
inline constexpr int adjoint = is_complex<T> ? 113 : 112;

/// A real alpha or beta is passed by value, and a complex one by address.
template <class T>
using Coefficient = std::conditional_t<is_complex<T>, const T&, T>;

/// The width of the SIMD vectors that MKL's compact routines use on this CPU.
int compact_vector_bytes(const SharedLibrary& library);

/// The compact routines, which hold one matrix in each SIMD lane. Packing is timed.
Variants compact_variants(const SharedLibrary& library, const Cell& cell);

}  // namespace shoal::bench::mkl
