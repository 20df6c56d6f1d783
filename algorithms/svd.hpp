#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/svd.hpp>

namespace shoal {

/// Factors A (…, m, n) as U·diag(s)·Vh, with s (…, k) real and descending, and k = min(m, n).
///
/// The shapes choose the form: thin is U (…, m, k) and Vh (…, k, n), and full is U (…, m, m) and
/// Vh (…, n, n). Either may be A itself, if of its shape. `info` (…) gets 0, `info_not_finite` or
/// `info_no_convergence`. A flagged matrix gets NaN.
template <class Exec, class A, class U, class S, class Vh, class Info>
Kernel svd(const Exec& exec, const A& a, const U& u, const S& s, const Vh& vh, const Info& info,
           const SvdOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, Out<U>, RealOut<S, Holds::vectors>, Out<Vh>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_svd_problem(detail::input(a), detail::output(u), detail::output(s),
                                        detail::output(vh), detail::output(info)));
  }
}

/// The same without the work on vectors.
template <class Exec, class A, class S, class Info>
Kernel svdvals(const Exec& exec, const A& a, const S& s, const Info& info,
               const SvdvalsOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, RealOut<S, Holds::vectors>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(
        detail::as_launch(exec),
        make_svdvals_problem(detail::input(a), detail::output(s), detail::output(info)));
  }
}

}  // namespace shoal
