#include <shoal/core/gemm.hpp>

#include <shoal/config.hpp>
#include <shoal/core/product_call.hpp>

namespace shoal::detail {

template <class T, class Result>
GemmProblem<T, Result> make_gemm_problem(const Array<const T>& a_array,
                                         const Array<const T>& b_array,
                                         const Array<const Result>* bias_array,
                                         const Array<Result>& c_array, const GemmOptions& options) {
  return make_product("shoal::gemm", Holds::matrices, a_array, b_array, bias_array, c_array,
                      options);
}

SHOAL_INSTANTIATE_FOR_PRODUCTS(make_gemm_problem)

}  // namespace shoal::detail
