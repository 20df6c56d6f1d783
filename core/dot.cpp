#include <shoal/core/dot.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
DotProblem<T> make_dot_problem(const Array<const T>& x_array, const Array<const T>& y_array,
                               const Array<T>& result_array, bool conjugate_x) {
  const char* const label = conjugate_x ? "shoal::vdot" : "shoal::dot";
  const TypedOperand x("x", x_array, Holds::vectors);
  const TypedOperand y("y", y_array, Holds::vectors);
  const TypedOperand result("the result", result_array, Holds::scalars);
  const Call call(label, {&x, &y, &result});
  call.require_shape(y, x.rows().extent, 1);
  DotProblem<T> problem{label, call.batch(), call.describe(x), call.describe(y),
                        call.describe(result)};
  problem.x.conjugated ^= conjugate_x;
  return problem;
}

SHOAL_INSTANTIATE(make_dot_problem)

}  // namespace shoal::detail
