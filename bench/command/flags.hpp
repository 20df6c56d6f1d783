// The flags of `shoal run` that only some operations take.
#pragma once

#include <array>

#include <shoal/core/epilogue.hpp>
#include <shoal/core/options.hpp>

namespace shoal::command {

/// A singular value counts as zero unless it exceeds both.
struct Tolerances {
  double relative = default_rtol;  ///< To the largest singular value.
  double absolute = 0;
};

/// Those that were given, or those that an operation accepts.
struct Flags {
  bool upper = false;
  bool unit_diagonal = false;
  bool right = false;
  bool hermitian = false;
  bool log = false;
  bool causal = false;
  bool relu = false;
  bool gelu = false;
  bool sigmoid = false;
  bool rtol = false;
  bool atol = false;
  Tolerances tolerances{};  ///< The values of the last two.

  [[nodiscard]] Triangle triangle() const { return upper ? Triangle::upper : Triangle::lower; }
  [[nodiscard]] Side side() const { return right ? Side::right : Side::left; }
  [[nodiscard]] Activation activation() const {
    if (relu) return Activation::relu;
    if (gelu) return Activation::gelu;
    return sigmoid ? Activation::sigmoid : Activation::none;
  }
};

struct FlagSpelling {
  using Field = bool Flags::*;
  using Value = double Tolerances::*;

  const char* name;
  Field field;
  const char* help;
  Value value = nullptr;  ///< Only for a flag that takes a number.
};

inline constexpr std::array flag_spellings{
    FlagSpelling{"--upper", &Flags::upper, "Use the upper triangle instead of the lower"},
    FlagSpelling{"--unit-diagonal", &Flags::unit_diagonal, "Take the diagonal to be ones"},
    FlagSpelling{"--right", &Flags::right, "Solve X A = B instead of A X = B"},
    FlagSpelling{"--hermitian", &Flags::hermitian, "A is Hermitian: read only its lower triangle"},
    FlagSpelling{"--log", &Flags::log, "Use the logarithm of the softmax"},
    FlagSpelling{"--causal", &Flags::causal, "Hide later keys: the last query alone sees them all"},
    FlagSpelling{"--relu", &Flags::relu, "Apply max(x, 0) to the result"},
    FlagSpelling{"--gelu", &Flags::gelu, "Apply GELU to the result"},
    FlagSpelling{"--sigmoid", &Flags::sigmoid, "Apply the sigmoid to the result"},
    FlagSpelling{"--rtol", &Flags::rtol,
                 "Drop singular values up to TOL times the largest (default: max(m, n) eps)",
                 &Tolerances::relative},
    FlagSpelling{"--atol", &Flags::atol, "Drop singular values up to TOL (default: 0)",
                 &Tolerances::absolute},
};

}  // namespace shoal::command
