#include <shoal/core/lstsq.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
LstsqProblem<T> make_lstsq_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                   const Array<T>& x_array, const Array<int>& rank_array,
                                   const Array<int>& info_array, const LstsqOptions& options) {
  LinearSystem<T> system("A", a_array, b_array, x_array);
  system.x.replaces_leading_rows = true;
  const TypedOperand rank("rank", rank_array, Holds::scalars);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(LstsqProblem<T>::label, {&system.a, &system.b, &system.x, &rank, &info},
                  system.hint(), BatchOrder::sharing_first_operand);
  const RankRule rule{options.rtol, options.atol};
  call.require_valid(rule, system.a);
  call.require_shape(system.b, system.a.rows().extent, system.b.cols().extent);
  call.require_shape(system.x, system.a.cols().extent, system.b.cols().extent);
  return {call.batch(),
          call.describe(system.a),
          call.describe(system.b),
          call.describe(system.x),
          call.describe(rank),
          call.describe(info),
          rule};
}

SHOAL_INSTANTIATE(make_lstsq_problem)

}  // namespace shoal::detail
