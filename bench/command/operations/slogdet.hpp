#pragma once

#include "command/determinant.hpp"
#include "command/operations/definition.hpp"

namespace shoal::command {

struct Slogdet {
  static constexpr std::string_view name = "slogdet";
  static constexpr std::string_view summary = "The determinant of A as sign exp(logabsdet)";
  static constexpr std::array parameters{input("A", "nn"), result("sign", ""),
                                         result("logabsdet", "", Entries::real), info_result()};
  static constexpr Flags accepted{};

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& sign,
                     const auto& logabsdet, const auto& info) {
    return slogdet(exec, a, sign, logabsdet, info);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& sign,
                    const Matrix& logabsdet, const Matrix& /*info*/) {
    check_log_determinant(residual, a, sign(0, 0), logabsdet(0, 0).real());
  }
};

}  // namespace shoal::command
