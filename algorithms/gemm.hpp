#pragma once

#include <shoal/algorithms/product.hpp>
#include <shoal/core/gemm.hpp>

namespace shoal {
namespace detail {

template <class Exec, class A, class B, class C, class... Bias>
Kernel gemm_with(const GemmOptions& options, const Exec& exec, const A& a, const B& b, const C& c,
                 const Bias&... bias) {
  constexpr Misuse misuse = find_misuse_in_product<Holds::matrices, Exec, A, B, C, Bias...>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_gemm_problem(detail::input(a), detail::input(b),
                                         address_or_null<ScalarOf<C>>(detail::input(bias)...),
                                         detail::output(c), options));
  }
}

}  // namespace detail

/// C = activation(alpha·A·B + beta·C), for A (…, m, k), B (…, k, n) and C (…, m, n).
/// Wrap an operand in `transpose` or `adjoint` to multiply by that.
template <class Exec, class A, class B, class C>
Kernel gemm(const Exec& exec, const A& a, const B& b, const C& c, const GemmOptions& options = {}) {
  return detail::gemm_with(options, exec, a, b, c);
}

/// C = activation(alpha·A·B + beta·C + bias), where the bias broadcasts to C.
template <class Exec, class A, class B, class Bias, class C>
Kernel gemm(const Exec& exec, const A& a, const B& b, const Bias& bias, const C& c,
            const GemmOptions& options = {}) {
  return detail::gemm_with(options, exec, a, b, c, bias);
}

}  // namespace shoal
