#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Solve {
  static constexpr std::string_view name = "solve";
  static constexpr std::string_view summary = "Solve A X = B";
  static constexpr std::array parameters{input("A", "nn"), right_hand_side("B", "nk"),
                                         solution("x", "nk"), info_result("it is singular")};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& b, const auto& x,
                     const auto& info) {
    return solve(exec, a, b, x, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& b,
                    const Matrix& x, const Matrix& /*info*/) {
    residual.compare({a, x}, {b});
  }
};

}  // namespace shoal::command
