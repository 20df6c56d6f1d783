#include <shoal/core/outer.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
GemmProblem<T> make_outer_problem(const Array<const T>& x_array, const Array<const T>& y_array,
                                  const Array<T>& a_array, const OuterOptions& options) {
  constexpr const char* label = "shoal::outer";
  const TypedOperand x("x", x_array, Holds::vectors);
  const TypedOperand y("y", y_array, Holds::vectors);
  const TypedOperand a("A", a_array, Holds::matrices);
  const Call call(label, {&x, &y, &a});
  call.require_shape(a, x.rows().extent, y.rows().extent);
  const auto column = call.describe(y);
  return GemmProblem<T>{label,
                        call.batch(),
                        call.describe(x),
                        options.conjugate ? column.adjoint() : column.transposed(),
                        call.describe(a),
                        call.coefficient<T>("alpha", options.alpha),
                        call.coefficient<T>("beta", options.beta)}
      .normalised();
}

SHOAL_INSTANTIATE(make_outer_problem)

}  // namespace shoal::detail
