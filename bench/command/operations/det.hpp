#pragma once

#include "command/determinant.hpp"
#include "command/operations/definition.hpp"

namespace shoal::command {

struct Det {
  static constexpr std::string_view name = "det";
  static constexpr std::string_view summary = "The determinant of A";
  static constexpr std::array parameters{input("A", "nn"), result("det", ""), info_result()};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& determinant,
                     const auto& info) {
    return det(exec, a, determinant, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& determinant,
                    const Matrix& /*info*/) {
    check_determinant(residual, a, determinant(0, 0));
  }
};

}  // namespace shoal::command
