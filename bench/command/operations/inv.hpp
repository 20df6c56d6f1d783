#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Inv {
  static constexpr std::string_view name = "inv";
  static constexpr std::string_view summary = "Invert A";
  static constexpr std::array parameters{input("A", "nn"), result("x", "nn"),
                                         info_result("it is singular")};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& x,
                     const auto& info) {
    return inv(exec, a, x, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& x,
                    const Matrix& /*info*/) {
    residual.compare({x, a}, {Matrix::identity(a.rows())});
  }
};

}  // namespace shoal::command
