#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Softmax {
  static constexpr std::string_view name = "softmax";
  static constexpr std::string_view summary = "exp(X) over its sum along the last axis, for real X";
  static constexpr std::array parameters{input("X", "n"), result("y", "n")};
  static constexpr Flags accepted{};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags /*flags*/, const auto& x, const auto& y) {
    return softmax(exec, x, y);
  }

  static void check(Residual& residual, Flags /*flags*/, const Matrix& x, const Matrix& y) {
    constexpr Index work_per_entry = 32;
    WideReal largest = -std::numeric_limits<WideReal>::infinity();
    for (Index i = 0; i < x.rows(); ++i) largest = std::max(largest, x(i, 0).real());
    const auto weight = [&](Index i) { return std::exp(x(i, 0).real() - largest); };
    WideReal sum = 0;
    for (Index i = 0; i < x.rows(); ++i) sum += weight(i);
    WideReal error = 0;
    for (Index i = 0; i < x.rows(); ++i) error += std::abs(y(i, 0).real() - weight(i) / sum);
    residual.record(error, work_per_entry * x.rows());
  }
};

}  // namespace shoal::command
