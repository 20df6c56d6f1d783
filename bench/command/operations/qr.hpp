#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Qr {
  static constexpr std::string_view name = "qr";
  static constexpr std::string_view summary = "Factor A as Q R, in thin form";
  static constexpr std::array parameters{input("A", "mn"), result("q", "mr"), result("r", "rn"),
                                         info_result()};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& q, const auto& r,
                     const auto& info) {
    return qr(exec, a, q, r, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& q,
                    const Matrix& r, const Matrix& /*info*/) {
    residual.compare({q, r.triangular(Triangle::upper)}, {a});
    residual.compare_with_orthonormal(q);
  }
};

}  // namespace shoal::command
