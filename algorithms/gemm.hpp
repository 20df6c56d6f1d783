#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/gemm.hpp>

namespace shoal {

/// C = alpha·A·B + beta·C, for A (…, m, k), B (…, k, n) and C (…, m, n).
/// Wrap an operand in `transpose` or `adjoint` to multiply by that.
template <class Exec, class A, class B, class C>
Kernel gemm(const Exec& exec, const A& a, const B& b, const C& c, const GemmOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, In<B>, Out<C>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_gemm_problem(detail::input(a), detail::input(b), detail::output(c), options));
  }
}

}  // namespace shoal
