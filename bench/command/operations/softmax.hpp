#pragma once

#include "command/operations/definition.hpp"
#include "command/weights.hpp"

namespace shoal::command {

struct Softmax {
  static constexpr std::string_view name = "softmax";
  static constexpr std::string_view summary = "exp(X) over its sum along the last axis, for real X";
  static constexpr std::array parameters{input("X", "n"), result("y", "n")};
  static constexpr Flags accepted{.log = true};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags flags, const auto& x, const auto& y) {
    return flags.log ? log_softmax(exec, x, y) : softmax(exec, x, y);
  }

  static void check(Residual& residual, Flags flags, const Matrix& x, const Matrix& y) {
    const auto logit = [&](Index i) { return x(i, 0).real(); };
    if (!flags.log) return residual.record(error_of_weights(y, logit), work_of_weight * x.rows());
    const std::vector<WideReal> logs = log_weights(x.rows(), logit);
    for (Index i = 0; i < x.rows(); ++i) {
      const WideReal entry = y(i, 0).real();
      residual.record(entry == logs[i] ? 0 : std::abs(entry - logs[i]) / (1 - logs[i]),
                      work_of_weight);
    }
  }
};

struct SoftmaxBackward {
  static constexpr std::string_view name = "softmax_backward";
  static constexpr std::string_view summary =
      "The gradient of X, from softmax's result Y and its gradient dY";
  static constexpr std::array parameters{input("Y", "n"), input("dY", "n"), result("dx", "n")};
  static constexpr Flags accepted{.log = true};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags flags, const auto& y, const auto& dy, const auto& dx) {
    return flags.log ? log_softmax_backward(exec, y, dy, dx) : softmax_backward(exec, y, dy, dx);
  }

  static void check(Residual& residual, Flags flags, const Matrix& y, const Matrix& dy,
                    const Matrix& dx) {
    const auto weight = [&](Index i) {
      return flags.log ? std::exp(y(i, 0).real()) : y(i, 0).real();
    };
    const auto term = [&](Index i) { return (flags.log ? 1 : weight(i)) * dy(i, 0).real(); };
    WideReal sum = 0;
    WideReal scale = 0;
    for (Index i = 0; i < y.rows(); ++i) {
      sum += term(i);
      scale += std::abs(term(i));
    }
    WideReal error = 0;
    for (Index i = 0; i < y.rows(); ++i)
      error += std::abs(dx(i, 0).real() - (term(i) - weight(i) * sum));
    residual.record(error == 0 ? 0 : error / scale, work_of_weight * y.rows());
  }
};

}  // namespace shoal::command
