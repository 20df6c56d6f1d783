#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Gemm {
  static constexpr std::string_view name = "gemm";
  static constexpr std::string_view summary = "Multiply: C = A B";
  static constexpr std::array parameters{input("A", "mk"), input("B", "kn"), result("c", "mn")};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& b,
                     const auto& c) {
    return gemm(exec, a, b, c);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& b,
                    const Matrix& c) {
    residual.compare({a, b}, {c});
  }
};

}  // namespace shoal::command
