#include <shoal/core/cond.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
CondProblem<T> make_cond_problem(const Array<const T>& a_array,
                                 const Array<RealOf<T>>& result_array, const Array<int>& info_array,
                                 const CondOptions& options) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand result("the result", result_array, Holds::scalars);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(CondProblem<T>::label, {&a, &result, &info});
  call.require_int_extents(a);
  if (options.kind != Norm::two) call.require_square(a);
  return {call.batch(), call.describe(a), call.describe(result), call.describe(info), options.kind};
}

SHOAL_INSTANTIATE(make_cond_problem)

}  // namespace shoal::detail
