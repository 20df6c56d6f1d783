#include <shoal/core/solve.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
SolveProblem<T> make_solve_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                   const Array<T>& x_array, const Array<int>& info_array) {
  const LinearSystem<T> system("A", a_array, b_array, x_array);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(SolveProblem<T>::label, {&system.a, &system.b, &system.x, &info}, system.hint(),
                  BatchOrder::sharing_first_operand);
  system.check_shapes(call);
  return {call.batch(), call.describe(system.a), call.describe(system.b), call.describe(system.x),
          call.describe(info)};
}

SHOAL_INSTANTIATE(make_solve_problem)

}  // namespace shoal::detail
