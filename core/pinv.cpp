#include <shoal/core/pinv.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
PinvProblem<T> make_pinv_problem(const Array<const T>& a_array, const Array<T>& x_array,
                                 const Array<int>& info_array, const PinvOptions& options) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand x("X", x_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(PinvProblem<T>::label, {&a, &x, &info});
  const RankRule rule{options.rtol, options.atol, options.hermitian, options.triangle};
  call.require_valid(rule, a);
  call.require_shape(x, a.cols().extent, a.rows().extent);
  return {call.batch(), as_lower(call.describe(a), rule.triangle), call.describe(x),
          call.describe(info), rule};
}

SHOAL_INSTANTIATE(make_pinv_problem)

}  // namespace shoal::detail
