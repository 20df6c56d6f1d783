#include <shoal/core/gemv_softmax.hpp>

#include <shoal/config.hpp>
#include <shoal/core/product_call.hpp>

namespace shoal::detail {

template <class T>
GemvSoftmaxProblem<T> make_gemv_softmax_problem(const Array<const T>& a_array,
                                                const Array<const T>& x_array,
                                                const Array<const T>* bias_array,
                                                const Array<T>& y_array,
                                                const GemvSoftmaxOptions& options) {
  return {make_product(GemvSoftmaxProblem<T>::label, Holds::vectors, a_array, x_array, bias_array,
                       y_array, GemmOptions{.alpha = options.alpha})};
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_ONE, make_gemv_softmax_problem)

}  // namespace shoal::detail
