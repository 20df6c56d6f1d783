#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Cholesky {
  static constexpr std::string_view name = "cholesky";
  static constexpr std::string_view summary = "Factor a positive definite A as L L^H";
  static constexpr std::array parameters{input("A", "nn"), result("l", "nn"),
                                         info_result("it is not positive definite")};
  static constexpr Flags accepted{.upper = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& factor,
                     const auto& info) {
    return cholesky(exec, a, factor, info, {.triangle = flags.triangle()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& factor,
                    const Matrix& /*info*/) {
    const Matrix l = flags.upper ? factor.adjoint() : factor;
    residual.compare({l, l.adjoint()}, {a.hermitian(flags.triangle())});
  }
};

}  // namespace shoal::command
