// The element types of operands, as values at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <shoal/config.hpp>

namespace shoal::command {

enum class Scalar : std::uint8_t { f32, f64, c64, c128, i32 };

/// The types that an operation can work in. Integers are only ever results.
inline constexpr std::array working_scalars{Scalar::f32, Scalar::f64, Scalar::c64, Scalar::c128};

struct ScalarTraits {
  std::string_view name;  ///< As in SHOAL_SCALARS.
  std::string_view numpy_name;
  std::string_view numpy_code;
  std::size_t size;
  Scalar real;
  bool built;
};

constexpr ScalarTraits traits_of(Scalar scalar) {
  constexpr std::array<ScalarTraits, 5> table{{
      {"f32", "float32", "f4", 4, Scalar::f32, SHOAL_ENABLE_F32 == 1},
      {"f64", "float64", "f8", 8, Scalar::f64, SHOAL_ENABLE_F64 == 1},
      {"c64", "complex64", "c8", 8, Scalar::f32, SHOAL_ENABLE_C64 == 1},
      {"c128", "complex128", "c16", 16, Scalar::f64, SHOAL_ENABLE_C128 == 1},
      {"i32", "int32", "i4", 4, Scalar::i32, true},
  }};
  return table[static_cast<std::size_t>(scalar)];
}

constexpr bool is_complex(Scalar scalar) { return traits_of(scalar).real != scalar; }

/// The smallest working type that holds both, as in NumPy.
constexpr Scalar promote(Scalar a, Scalar b) {
  const bool wide = traits_of(a).real == Scalar::f64 || traits_of(b).real == Scalar::f64;
  if (is_complex(a) || is_complex(b)) return wide ? Scalar::c128 : Scalar::c64;
  return wide ? Scalar::f64 : Scalar::f32;
}

}  // namespace shoal::command
