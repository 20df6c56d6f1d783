#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct SolveTriangular {
  static constexpr std::string_view name = "solve_triangular";
  static constexpr std::string_view summary = "Solve A X = B for a triangular A";
  static constexpr std::array parameters{input("A", "nn"), right_hand_side("B", "nk"),
                                         solution("x", "nk")};
  static constexpr Flags accepted{.upper = true, .unit_diagonal = true, .right = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& b, const auto& x) {
    return solve_triangular(
        exec, a, b, x,
        {.triangle = flags.triangle(), .side = flags.side(), .unit_diagonal = flags.unit_diagonal});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& b,
                    const Matrix& x) {
    const Matrix triangle = a.triangular(flags.triangle(), flags.unit_diagonal);
    if (flags.right) {
      residual.compare({x, triangle}, {b});
    } else {
      residual.compare({triangle, x}, {b});
    }
  }
};

}  // namespace shoal::command
