#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/det.hpp>

namespace shoal {

/// The determinants (…) of A (…, n, n). That of a singular matrix is 0, and is not flagged: `info`
/// (…) gets 0 or `info_not_finite`.
template <class Exec, class A, class Det, class Info>
Kernel det(const Exec& exec, const A& a, const Det& determinant, const Info& info,
           const DetOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<Det, Holds::scalars>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_det_problem(detail::input(a), detail::output(determinant), detail::output(info)));
  }
}

/// The same as `sign`·exp(`logabsdet`), which cannot overflow. The sign has modulus 1, and the
/// logarithm is real. A singular matrix gives 0 and −∞.
template <class Exec, class A, class Sign, class Log, class Info>
Kernel slogdet(const Exec& exec, const A& a, const Sign& sign, const Log& logabsdet,
               const Info& info, const SlogdetOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<Sign, Holds::scalars>,
                                        RealOut<Log, Holds::scalars>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_slogdet_problem(detail::input(a), detail::output(sign),
                                            detail::output(logabsdet), detail::output(info)));
  }
}

}  // namespace shoal
