#include <shoal/core/lu.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
LuProblem<T> make_lu_problem(const Array<const T>& a_array, const Array<T>& factors_array,
                             const Array<int>& pivots_array, const Array<int>& info_array) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand factors("LU", factors_array, Holds::matrices, &a);
  const TypedOperand pivots("pivots", pivots_array, Holds::vectors);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(LuProblem<T>::label, {&a, &factors, &pivots, &info});
  const Index m = a.rows().extent;
  const Index n = a.cols().extent;
  call.require_int_extents(a);
  call.require_shape(factors, m, n);
  call.require_shape(pivots, smaller(m, n), 1);
  return {call.batch(), call.describe(a), call.describe(factors), call.describe(pivots),
          call.describe(info)};
}

SHOAL_INSTANTIATE(make_lu_problem)

}  // namespace shoal::detail
