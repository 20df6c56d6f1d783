// The flags of `shoal run` that only some operations take.
#pragma once

#include <array>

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
  bool rtol = false;
  bool atol = false;
  Tolerances tolerances{};  ///< The values of the last two.

  [[nodiscard]] Triangle triangle() const { return upper ? Triangle::upper : Triangle::lower; }
  [[nodiscard]] Side side() const { return right ? Side::right : Side::left; }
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
    FlagSpelling{"--rtol", &Flags::rtol,
                 "Drop singular values up to TOL times the largest (default: max(m, n) eps)",
                 &Tolerances::relative},
    FlagSpelling{"--atol", &Flags::atol, "Drop singular values up to TOL (default: 0)",
                 &Tolerances::absolute},
};

}  // namespace shoal::command
