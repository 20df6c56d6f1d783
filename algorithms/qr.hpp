#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/qr.hpp>

namespace shoal {

/// Factors A (…, m, n) as Q·R. The shapes choose the form: thin is Q (…, m, k) and R (…, k, n) with
/// k = min(m, n), and full is Q (…, m, m) and R (…, m, n). Either may be A itself, if of its shape.
///
/// R's diagonal is real, and may be negative. `info` (…) gets 0 or `info_not_finite`.
template <class Exec, class A, class Q, class R, class Info>
Kernel qr(const Exec& exec, const A& a, const Q& q, const R& r, const Info& info,
          const QrOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<Q>, Out<R>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_qr_problem(detail::input(a), detail::output(q), detail::output(r),
                                       detail::output(info)));
  }
}

/// The same without forming Q, as LAPACK's geqrf stores it: `factors` (…, m, n) holds R, and below
/// it the reflectors whose coefficients are `tau` (…, min(m, n)). `factors` may be `a` itself.
template <class Exec, class A, class Factors, class Tau, class Info>
Kernel qr_compact(const Exec& exec, const A& a, const Factors& factors, const Tau& tau,
                  const Info& info, const QrCompactOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse =
      find_misuse<Exec, In<A>, Out<Factors>, Out<Tau, Holds::vectors>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_qr_compact_problem(detail::input(a), detail::output(factors),
                                               detail::output(tau), detail::output(info)));
  }
}

}  // namespace shoal
