// The switches of `shoal run` that only some operations take.
#pragma once

#include <array>

#include <shoal/core/options.hpp>

namespace shoal::command {

/// Those that were given, or those that an operation accepts.
struct Flags {
  bool upper = false;
  bool unit_diagonal = false;
  bool right = false;

  [[nodiscard]] Triangle triangle() const { return upper ? Triangle::upper : Triangle::lower; }
  [[nodiscard]] Side side() const { return right ? Side::right : Side::left; }
};

struct FlagSpelling {
  using Field = bool Flags::*;

  const char* name;
  Field field;
  const char* help;
};

inline constexpr std::array flag_spellings{
    FlagSpelling{"--upper", &Flags::upper, "Use the upper triangle instead of the lower"},
    FlagSpelling{"--unit-diagonal", &Flags::unit_diagonal, "Take the diagonal to be ones"},
    FlagSpelling{"--right", &Flags::right, "Solve X A = B instead of A X = B"},
};

}  // namespace shoal::command
