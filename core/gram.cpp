#include <shoal/core/gram.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
GramProblem<T> make_gram_problem(const Array<const T>& a_array, const Array<T>& g_array,
                                 const GramOptions& options) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand g("G", g_array, Holds::matrices);
  const Call call(GramProblem<T>::label, {&a, &g});
  const auto right = options.of == GramOf::columns ? call.describe(a) : call.describe(a).adjoint();
  call.require_shape(g, right.cols, right.cols);
  return {GemmProblem<T>{GramProblem<T>::label, call.batch(), right.adjoint(), right,
                         call.describe(g), T(1), T(0)}
              .normalised()};
}

SHOAL_INSTANTIATE(make_gram_problem)

}  // namespace shoal::detail
