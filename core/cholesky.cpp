#include <shoal/core/cholesky.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
CholeskyProblem<T> make_cholesky_problem(const Array<const T>& a_array,
                                         const Array<T>& factor_array, const Array<int>& info_array,
                                         const CholeskyOptions& options) {
  const bool upper = options.triangle == Triangle::upper;
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand factor(upper ? "U" : "L", factor_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(CholeskyProblem<T>::label, {&a, &factor, &info});
  call.require_square(a);
  call.require_shape(factor, a.rows().extent, a.rows().extent);

  const bool in_place = same_elements(a.footprint, factor.footprint);
  CholeskyProblem<T> problem{call.batch(), call.describe(a), call.describe(factor),
                             call.describe(info), in_place ? Part::lower : Part::all};
  if (upper) {  // A = Uᴴ·U is Aᵀ = Uᵀ·(Uᵀ)ᴴ.
    problem.a = problem.a.transposed();
    problem.l = problem.l.transposed();
  }
  return problem;
}

SHOAL_INSTANTIATE(make_cholesky_problem)

}  // namespace shoal::detail
