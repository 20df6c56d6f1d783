#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/trace.hpp>

namespace shoal {

/// The sums (…) of the diagonals of A (…, m, n).
template <class Exec, class A, class Result>
Kernel trace(const Exec& exec, const A& a, const Result& result,
             const TraceOptions& /*options*/ = {}) {
  using namespace detail;
  constexpr Misuse misuse = find_misuse<Exec, In<A>, Out<Result, Holds::scalars>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_trace_problem(detail::input(a), detail::output(result)));
  }
}

}  // namespace shoal
