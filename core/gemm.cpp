#include <shoal/core/gemm.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
GemmProblem<T> make_gemm_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                 const Array<T>& c_array, const GemmOptions& options) {
  constexpr const char* label = "shoal::gemm";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand b("B", b_array, Holds::matrices);
  const TypedOperand c("C", c_array, Holds::matrices);
  const Call call(label, {&a, &b, &c});
  if (a.cols().extent != b.rows().extent) {
    call.fail("A has " + std::to_string(a.cols().extent) + " columns, but B has " +
              std::to_string(b.rows().extent) + " rows");
  }
  call.require_shape(c, a.rows().extent, b.cols().extent);

  return GemmProblem<T>{label,
                        call.batch(),
                        call.describe(a),
                        call.describe(b),
                        call.describe(c),
                        call.coefficient<T>("alpha", options.alpha),
                        call.coefficient<T>("beta", options.beta)}
      .normalised();
}

SHOAL_INSTANTIATE(make_gemm_problem)

}  // namespace shoal::detail
