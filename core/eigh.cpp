#include <shoal/core/eigh.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
EighProblem<T> make_eigh_problem(const Array<const T>& a_array, const Array<RealOf<T>>& w_array,
                                 const Array<T>& v_array, const Array<int>& info_array,
                                 const EighOptions& options) {
  constexpr const char* label = "shoal::eigh";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand w("w", w_array, Holds::vectors);
  const TypedOperand v("V", v_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &w, &v, &info});
  call.require_square(a);
  call.require_shape(w, a.rows().extent, 1);
  call.require_shape(v, a.rows().extent, a.rows().extent);
  return {label,
          call.batch(),
          as_lower(call.describe(a), options.triangle),
          call.describe(w),
          call.describe(v),
          call.describe(info)};
}

template <class T>
EighProblem<T> make_eigvalsh_problem(const Array<const T>& a_array, const Array<RealOf<T>>& w_array,
                                     const Array<int>& info_array, const EigvalshOptions& options) {
  constexpr const char* label = "shoal::eigvalsh";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand w("w", w_array, Holds::vectors);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &w, &info});
  call.require_square(a);
  call.require_shape(w, a.rows().extent, 1);
  return {label, call.batch(),       as_lower(call.describe(a), options.triangle), call.describe(w),
          {},    call.describe(info)};
}

SHOAL_INSTANTIATE(make_eigh_problem)
SHOAL_INSTANTIATE(make_eigvalsh_problem)

}  // namespace shoal::detail
