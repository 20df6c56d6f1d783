#include <shoal/core/trace.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
TraceProblem<T> make_trace_problem(const Array<const T>& a_array, const Array<T>& result_array) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand result("the result", result_array, Holds::scalars);
  const Call call(TraceProblem<T>::label, {&a, &result});
  return {call.batch(), call.describe(a), call.describe(result)};
}

SHOAL_INSTANTIATE(make_trace_problem)

}  // namespace shoal::detail
