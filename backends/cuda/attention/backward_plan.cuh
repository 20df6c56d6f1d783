#pragma once

#include <shoal/backends/cuda/attention/sweep.cuh>

namespace shoal::detail::cuda {

template <class T>
struct BackwardPlan {
  AttentionBackwardProblem<T> problem;
  SweepInputs<T> in = problem.in;
  HeadOperand<const T> o = problem.o;
  HeadOperand<const T> d_o = problem.d_o;
  HeadOperand<T> dq = problem.dq;
  HeadOperand<T> dk = problem.dk;
  HeadOperand<T> dv = problem.dv;

  /// It is −∞ beyond the last query, as for one that sees no key.
  SHOAL_DEVICE Widened<T> log_sum_exp(const Widened<T>* head, int query) const {
    return query < dq.rows ? head[query * problem.log_sum_exp.row_stride]
                           : -Limits<Widened<T>>::infinity;
  }
};

/// What to subtract from a query's scores. The weights of one that sees no key are then zero.
template <class Real>
SHOAL_DEVICE Real shift_for(Real log_sum_exp) {
  return log_sum_exp == -Limits<Real>::infinity ? Limits<Real>::infinity : log_sum_exp;
}

}  // namespace shoal::detail::cuda
