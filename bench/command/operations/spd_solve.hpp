#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct SpdSolve {
  static constexpr std::string_view name = "spd_solve";
  static constexpr std::string_view summary = "Solve A X = B for a positive definite A";
  static constexpr std::array parameters{input("A", "nn"), right_hand_side("B", "nk"),
                                         solution("x", "nk"),
                                         info_result("it is not positive definite")};
  static constexpr Flags accepted{.upper = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& b, const auto& x,
                     const auto& info) {
    return spd_solve(exec, a, b, x, info, {.triangle = flags.triangle()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& b,
                    const Matrix& x, const Matrix& /*info*/) {
    residual.compare({a.hermitian(flags.triangle()), x}, {b});
  }
};

}  // namespace shoal::command
