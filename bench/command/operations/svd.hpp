#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Svd {
  static constexpr std::string_view name = "svd";
  static constexpr std::string_view summary = "Factor A as U diag(s) Vh, in thin form";
  static constexpr std::array parameters{input("A", "mn"), result("u", "mr"),
                                         result("s", "r", Entries::real), result("vh", "rn"),
                                         info_result()};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& u, const auto& s,
                     const auto& vh, const auto& info) {
    return svd(exec, a, u, s, vh, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& u,
                    const Matrix& s, const Matrix& vh, const Matrix& /*info*/) {
    residual.compare({u, s.as_diagonal(), vh}, {a});
    residual.compare_with_orthonormal(u);
    residual.compare_with_orthonormal(vh.adjoint());
  }
};

}  // namespace shoal::command
