#include <shoal/core/gemv.hpp>

#include <shoal/config.hpp>
#include <shoal/core/product_call.hpp>

namespace shoal::detail {

template <class T, class Result>
GemmProblem<T, Result> make_gemv_problem(const Array<const T>& a_array,
                                         const Array<const T>& x_array,
                                         const Array<const Result>* bias_array,
                                         const Array<Result>& y_array, const GemvOptions& options) {
  return make_product("shoal::gemv", Holds::vectors, a_array, x_array, bias_array, y_array,
                      {options.alpha, options.beta, options.activation});
}

SHOAL_INSTANTIATE_FOR_PRODUCTS(make_gemv_problem)

}  // namespace shoal::detail
