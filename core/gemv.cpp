#include <shoal/core/gemv.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
GemmProblem<T> make_gemv_problem(const Array<const T>& a_array, const Array<const T>& x_array,
                                 const Array<T>& y_array, const GemvOptions& options) {
  constexpr const char* label = "shoal::gemv";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand x("x", x_array, Holds::vectors);
  const TypedOperand y("y", y_array, Holds::vectors);
  const Call call(label, {&a, &x, &y});
  call.require_shape(x, a.cols().extent, 1);
  call.require_shape(y, a.rows().extent, 1);
  return GemmProblem<T>{label,
                        call.batch(),
                        call.describe(a),
                        call.describe(x),
                        call.describe(y),
                        call.coefficient<T>("alpha", options.alpha),
                        call.coefficient<T>("beta", options.beta)}
      .normalised();
}

SHOAL_INSTANTIATE(make_gemv_problem)

}  // namespace shoal::detail
