#include <shoal/core/inv.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
InvProblem<T> make_inv_problem(const Array<const T>& a_array, const Array<T>& x_array,
                               const Array<int>& info_array) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand x("X", x_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(InvProblem<T>::label, {&a, &x, &info});
  call.require_square(a);
  call.require_shape(x, a.rows().extent, a.rows().extent);
  return {call.batch(), call.describe(a), call.describe(x), call.describe(info)};
}

SHOAL_INSTANTIATE(make_inv_problem)

}  // namespace shoal::detail
