#include <shoal/core/norm.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
NormProblem<T> make_norm_problem(const Array<const T>& a_array, Holds holds,
                                 const Array<RealOf<T>>& result_array, const NormOptions& options) {
  const TypedOperand a("A", a_array, holds);
  const TypedOperand result("the result", result_array, Holds::scalars);
  const Call call(NormProblem<T>::label, {&a, &result});
  if (holds == Holds::matrices && options.kind == Norm::two) {
    call.fail("the 2-norm of a matrix is its first singular value, which shoal::svdvals gives");
  }
  return {call.batch(), call.describe(a), call.describe(result), options.kind};
}

SHOAL_INSTANTIATE(make_norm_problem)

}  // namespace shoal::detail
