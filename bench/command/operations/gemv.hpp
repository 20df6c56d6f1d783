#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Gemv {
  static constexpr std::string_view name = "gemv";
  static constexpr std::string_view summary = "Multiply by a vector: y = A x";
  static constexpr std::array parameters{input("A", "mn"), input("x", "n"), result("y", "m")};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& x,
                     const auto& y) {
    return gemv(exec, a, x, y);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& x,
                    const Matrix& y) {
    residual.compare({a, x}, {y});
  }
};

}  // namespace shoal::command
