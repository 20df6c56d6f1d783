#pragma once

#include <shoal/algorithms/run.hpp>
#include <shoal/core/norm.hpp>

namespace shoal {

/// The real norms (…) of vectors (…, n) or of matrices (…, m, n). The rank of the result says
/// which. Nothing overflows or underflows unless the norm does.
template <class Exec, class A, class Result>
Kernel norm(const Exec& exec, const A& a, const Result& result, const NormOptions& options = {}) {
  using namespace detail;
  constexpr int removed = rank_of<A>() - rank_of<Result>();
  constexpr Holds items = removed == 1 ? Holds::vectors : Holds::matrices;
  constexpr Misuse misuse =
      is_operand<A> && is_operand<Result> && removed != 1 && removed != 2
          ? Misuse::no_such_norm
          : find_misuse<Exec, In<A, items>, RealOut<Result, Holds::scalars>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_norm_problem(detail::input(a), items, detail::output(result), options));
  }
}

}  // namespace shoal
