#pragma once

#include "command/operations/definition.hpp"
#include "command/weights.hpp"

namespace shoal::command {

struct GemvSoftmax {
  static constexpr std::string_view name = "gemv_softmax";
  static constexpr std::string_view summary = "The softmax of A x, for real A and x";
  static constexpr std::array parameters{input("A", "mn"), input("x", "n"), result("y", "m")};
  static constexpr Flags accepted{};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& a, const auto& x,
                     const auto& y) {
    return gemv_softmax(exec, a, x, y);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& a, const Matrix& x,
                    const Matrix& y) {
    if (y.empty()) return;
    WideReal longest_row = 0;
    for (Index i = 0; i < a.rows(); ++i) longest_row = std::max(longest_row, a.norm_of_row(i));
    const WideReal error =
        error_of_weights(y, [&](Index i) { return row_times_column(a, i, x, 0); });
    residual.record(error / (1 + longest_row * x.frobenius_norm()),
                    a.rows() * (2 * a.cols() + work_of_weight));
  }
};

}  // namespace shoal::command
