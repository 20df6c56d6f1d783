#include <shoal/core/gemm.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {
namespace {

template <class T>
T to_scalar(const Call& call, const char* name, Coefficient value) {
  using Real = RealOf<T>;
  if constexpr (is_complex<T>) {
    return {static_cast<Real>(value.real()), static_cast<Real>(value.imag())};
  } else {
    if (value.imag() != 0) {
      call.fail(std::string(name) + " has an imaginary part, but the matrices are real");
    }
    return static_cast<Real>(value.real());
  }
}

}  // namespace

template <class T>
GemmProblem<T> make_gemm_problem(const Array<const T>& a_array, const Array<const T>& b_array,
                                 const Array<T>& c_array, const GemmOptions& options) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand b("B", b_array, Holds::matrices);
  const TypedOperand c("C", c_array, Holds::matrices);
  const Call call(GemmProblem<T>::label, {&a, &b, &c});
  if (a.cols().extent != b.rows().extent) {
    call.fail("A has " + std::to_string(a.cols().extent) + " columns, but B has " +
              std::to_string(b.rows().extent) + " rows");
  }
  call.require_shape(c, a.rows().extent, b.cols().extent);

  GemmProblem<T> problem{call.batch(),
                         call.describe(a),
                         call.describe(b),
                         call.describe(c),
                         to_scalar<T>(call, "alpha", options.alpha),
                         to_scalar<T>(call, "beta", options.beta)};
  if (problem.alpha == T(0) || problem.a.cols == 0) {
    problem.alpha = T(0);
    problem.a.cols = problem.b.rows = 0;
  }
  return problem;
}

#define SHOAL_INSTANTIATE(T, ...)                                                         \
  template GemmProblem<T> make_gemm_problem(const Array<const T>&, const Array<const T>&, \
                                            const Array<T>&, const GemmOptions&);
SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE)

}  // namespace shoal::detail
