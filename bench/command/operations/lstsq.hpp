#pragma once

#include <algorithm>

#include "command/cutoff.hpp"
#include "command/operations/definition.hpp"

namespace shoal::command {

struct Lstsq {
  static constexpr std::string_view name = "lstsq";
  static constexpr std::string_view summary = "Minimise |A X - B|, with the least |X|";
  static constexpr std::array parameters{input("A", "mn"), right_hand_side("B", "mk"),
                                         solution("x", "nk"), result("rank", "", Entries::integer),
                                         info_result()};
  static constexpr Flags accepted{.rtol = true, .atol = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& b, const auto& x,
                     const auto& rank, const auto& info) {
    return lstsq(exec, a, b, x, rank, info,
                 {.rtol = flags.tolerances.relative, .atol = flags.tolerances.absolute});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& b,
                    const Matrix& x, const Matrix& rank, const Matrix& /*info*/) {
    if (a.empty() || b.empty()) return;
    const Index dropped = std::min(a.rows(), a.cols()) - static_cast<Index>(rank(0, 0).real());
    const WideReal cutoff = dropped == 0 ? 0 : requested_cutoff(flags.tolerances, a);
    residual.compare({a.adjoint(), a, x}, {a.adjoint(), b}, cutoff * b.frobenius_norm());
    if (cutoff == 0) return;
    // Whatever was dropped, what remains of B is orthogonal to A·X.
    residual.compare({x.adjoint(), a.adjoint(), a, x}, {x.adjoint(), a.adjoint(), b});
  }
};

}  // namespace shoal::command
