#pragma once

#include "command/operations/definition.hpp"

namespace shoal::command {

struct Eigh {
  static constexpr std::string_view name = "eigh";
  static constexpr std::string_view summary = "The eigenvalues and eigenvectors of a Hermitian A";
  static constexpr std::array parameters{input("A", "nn"), result("w", "n", Entries::real),
                                         result("v", "nn"), info_result()};
  static constexpr Flags accepted{.upper = true};

  static Kernel call(const auto& exec, Flags flags, const auto& a, const auto& w, const auto& v,
                     const auto& info) {
    return eigh(exec, a, w, v, info, {.triangle = flags.triangle()});
  }

  static void check(Residual& residual, Flags flags, const Matrix& a, const Matrix& w,
                    const Matrix& v, const Matrix& /*info*/) {
    residual.compare({a.hermitian(flags.triangle()), v}, {v, w.as_diagonal()});
    residual.compare_with_orthonormal(v);
  }
};

}  // namespace shoal::command
