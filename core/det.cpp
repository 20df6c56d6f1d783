#include <shoal/core/det.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
DetProblem<T> make_det_problem(const Array<const T>& a_array, const Array<T>& det_array,
                               const Array<int>& info_array) {
  constexpr const char* label = "shoal::det";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand det("det", det_array, Holds::scalars);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &det, &info});
  call.require_square(a);
  return {label, call.batch(), call.describe(a), call.describe(det), {}, call.describe(info)};
}

template <class T>
DetProblem<T> make_slogdet_problem(const Array<const T>& a_array, const Array<T>& sign_array,
                                   const Array<RealOf<T>>& logabsdet_array,
                                   const Array<int>& info_array) {
  constexpr const char* label = "shoal::slogdet";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand sign("sign", sign_array, Holds::scalars);
  const TypedOperand logabsdet("logabsdet", logabsdet_array, Holds::scalars);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &sign, &logabsdet, &info});
  call.require_square(a);
  return {label,
          call.batch(),
          call.describe(a),
          call.describe(sign),
          call.describe(logabsdet),
          call.describe(info)};
}

SHOAL_INSTANTIATE(make_det_problem)
SHOAL_INSTANTIATE(make_slogdet_problem)

}  // namespace shoal::detail
