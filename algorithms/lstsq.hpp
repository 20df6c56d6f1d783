#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/lstsq.hpp>

namespace shoal {

/// The X of least norm among those that minimise ‖A·X − B‖, for A (…, m, n) of any rank.
///
/// B (…, m) and X (…, n) hold vectors if B has exactly one dimension fewer than A, and otherwise
/// matrices. Either may be the leading rows of the other. `rank` (…) gets the rank of A. `info` (…)
/// is as for `svd`, and covers non-finite entries of B too.
template <class Exec, class A, class B, class X, class Rank, class Info>
Kernel lstsq(const Exec& exec, const A& a, const B& b, const X& x, const Rank& rank,
             const Info& info, const LstsqOptions& options = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse_in_solve<Exec, A, B, X, IntOut<Rank>, IntOut<Info>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_lstsq_problem(detail::input(a), detail::input(b), detail::output(x),
                                          detail::output(rank), detail::output(info), options));
  }
}

}  // namespace shoal
