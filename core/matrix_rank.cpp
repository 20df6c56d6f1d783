#include <shoal/core/matrix_rank.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
MatrixRankProblem<T> make_matrix_rank_problem(const Array<const T>& a_array,
                                              const Array<int>& rank_array,
                                              const Array<int>& info_array,
                                              const MatrixRankOptions& options) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand rank("rank", rank_array, Holds::scalars);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(MatrixRankProblem<T>::label, {&a, &rank, &info});
  const RankRule rule{options.rtol, options.atol, options.hermitian, options.triangle};
  call.require_valid(rule, a);
  return {call.batch(), as_lower(call.describe(a), rule.triangle), call.describe(rank),
          call.describe(info), rule};
}

SHOAL_INSTANTIATE(make_matrix_rank_problem)

}  // namespace shoal::detail
