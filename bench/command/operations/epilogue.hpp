// Products with a bias and an activation.
#pragma once

#include "command/operations/definition.hpp"
#include "command/weights.hpp"

namespace shoal::command {

inline WideReal activated(Flags flags, WideReal x) {
  if (flags.relu) return std::max<WideReal>(x, 0);
  if (flags.gelu) return x * std::erfc(-x / std::sqrt(WideReal{2})) / 2;
  return flags.sigmoid ? 1 / (1 + std::exp(-x)) : x;
}

/// `bias(i, j)` gives an entry's. Errors are relative to what goes into the activation, plus one.
inline void check_epilogue(Residual& residual, Flags flags, const Matrix& a, const Matrix& b,
                           const auto& bias, const Matrix& c) {
  const Index work_per_row = c.cols() * (a.cols() + work_of_weight);
  residual.for_some_rows(c.rows(), work_per_row, [&](Index i) {
    const WideReal size_of_row = a.norm_of_row(i);
    for (Index j = 0; j < c.cols(); ++j) {
      const WideReal size_of_column = b.adjoint().norm_of_row(j);
      const WideReal expected = activated(flags, row_times_column(a, i, b, j) + bias(i, j));
      residual.record(std::abs(c(i, j).real() - expected) /
                          (1 + size_of_row * size_of_column + std::abs(bias(i, j))),
                      0);
    }
  });
}

struct GemmBias {
  static constexpr std::string_view name = "gemm_bias";
  static constexpr std::string_view summary =
      "C = A B + bias, with a bias for each column, for real numbers";
  static constexpr std::array parameters{input("A", "mk"), input("B", "kn"), row_input("bias", "n"),
                                         result("c", "mn")};
  static constexpr Flags accepted{.relu = true, .gelu = true, .sigmoid = true};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& b, const auto& bias,
                     const auto& c) {
    return gemm(exec, a, b, bias, c, {.activation = flags.activation()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& b,
                    const Matrix& bias, const Matrix& c) {
    check_epilogue(
        residual, flags, a, b, [&](Index /*i*/, Index j) { return bias(0, j).real(); }, c);
  }
};

struct GemvBias {
  static constexpr std::string_view name = "gemv_bias";
  static constexpr std::string_view summary = "y = A x + bias, for real numbers";
  static constexpr std::array parameters{input("A", "mn"), input("x", "n"), input("bias", "m"),
                                         result("y", "m")};
  static constexpr Flags accepted = GemmBias::accepted;
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& x, const auto& bias,
                     const auto& y) {
    return gemv(exec, a, x, bias, y, {.activation = flags.activation()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& x,
                    const Matrix& bias, const Matrix& y) {
    check_epilogue(
        residual, flags, a, x, [&](Index i, Index /*j*/) { return bias(i, 0).real(); }, y);
  }
};

}  // namespace shoal::command
