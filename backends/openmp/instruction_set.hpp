// The x86-64 extensions that a compiler may use in the kernels without being asked.
#pragma once

// Each as the compiler's macro, and its name for __builtin_cpu_supports. Clang knows only these.
#define SHOAL_FOR_EACH_EXTENSION(MACRO) \
  MACRO(__SSE3__, "sse3")               \
  MACRO(__SSSE3__, "ssse3")             \
  MACRO(__SSE4_1__, "sse4.1")           \
  MACRO(__SSE4_2__, "sse4.2")           \
  MACRO(__POPCNT__, "popcnt")           \
  MACRO(__AVX__, "avx")                 \
  MACRO(__AVX2__, "avx2")               \
  MACRO(__FMA__, "fma")                 \
  MACRO(__BMI__, "bmi")                 \
  MACRO(__BMI2__, "bmi2")               \
  MACRO(__AVX512F__, "avx512f")         \
  MACRO(__AVX512VL__, "avx512vl")       \
  MACRO(__AVX512DQ__, "avx512dq")       \
  MACRO(__AVX512BW__, "avx512bw")       \
  MACRO(__AVX512VBMI__, "avx512vbmi")   \
  MACRO(__AVX512VBMI2__, "avx512vbmi2") \
  MACRO(__GFNI__, "gfni")

namespace shoal::detail::openmp {

/// Whether the kernels were built with each, in that order.
extern const bool extensions_in_use[];

}  // namespace shoal::detail::openmp
