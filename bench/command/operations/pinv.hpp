#pragma once

#include <algorithm>
#include <cmath>

#include "command/cutoff.hpp"
#include "command/operations/definition.hpp"

namespace shoal::command {

struct Pinv {
  static constexpr std::string_view name = "pinv";
  static constexpr std::string_view summary = "The pseudo-inverse of A";
  static constexpr std::array parameters{input("A", "mn"), result("x", "nm"), info_result()};
  static constexpr Flags accepted{.hermitian = true, .rtol = true, .atol = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& x,
                     const auto& info) {
    return pinv(exec, a, x, info,
                {.rtol = flags.tolerances.relative,
                 .atol = flags.tolerances.absolute,
                 .hermitian = flags.hermitian});
  }

  static void check(Residual& residual, Flags flags, const Matrix& given, const Matrix& x,
                    const Matrix& /*info*/) {
    if (given.empty()) return;
    const Matrix a = flags.hermitian ? given.hermitian(Triangle::lower) : given;
    const auto value_count = static_cast<WideReal>(std::min(a.rows(), a.cols()));
    // Penrose's four conditions. Only the first notices the singular values that were dropped.
    residual.compare({a, x, a}, {a},
                     std::sqrt(value_count) * requested_cutoff(flags.tolerances, a));
    residual.compare({x, a, x}, {x});
    residual.compare({a, x}, {x.adjoint(), a.adjoint()});
    residual.compare({x, a}, {a.adjoint(), x.adjoint()});
  }
};

}  // namespace shoal::command
