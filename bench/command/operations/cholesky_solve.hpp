#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct CholeskySolve {
  static constexpr std::string_view name = "cholesky_solve";
  static constexpr std::string_view summary = "Solve L L^H X = B, given the factor L";
  static constexpr std::array parameters{input("L", "nn"), right_hand_side("B", "nk"),
                                         solution("x", "nk")};
  static constexpr Flags accepted{.upper = true};

  static Kernel call(const auto& exec, Flags flags, const auto& factor, const auto& b,
                     const auto& x) {
    return cholesky_solve(exec, factor, b, x, {.triangle = flags.triangle()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& factor, const Matrix& b,
                    const Matrix& x) {
    const Matrix l = (flags.upper ? factor.adjoint() : factor).triangular(Triangle::lower);
    residual.compare({l, l.adjoint(), x}, {b});
  }
};

}  // namespace shoal::command
