#include <shoal/backends/openmp/epilogue.hpp>

#include <shoal/backends/openmp/simd/error_function.hpp>
#include <shoal/backends/openmp/simd/widening.hpp>

namespace shoal::detail::openmp {

template <class T, class Result>
void apply_epilogue(const Matrix<T>& entries, const Matrix<const Result>& bias,
                    Activation activation) {
  for (Index i = 0; i < entries.rows; ++i) {
    if constexpr (is_complex<T>) {
      for (Index j = 0; j < entries.cols; ++j) entries(i, j) += bias.value(i, j);
    } else {
      for (Index j = 0; j < entries.cols; j += lane_count<T>) {
        const Index count = entries.cols - j;
        Simd<T> run = load_run(&entries(i, j), entries.col_stride, count);
        if (bias.data != nullptr) run = run + load_run(&bias(i, j), bias.col_stride, count);
        store_run(&entries(i, j), entries.col_stride, count, activate(activation, run));
      }
    }
  }
}

SHOAL_FOR_EACH_SCALAR(SHOAL_INSTANTIATE_TWICE, apply_epilogue)
// The sums of 16-bit products.
#if SHOAL_ENABLE_F16
SHOAL_INSTANTIATE_PAIR(float, float16, apply_epilogue)
#endif
#if SHOAL_ENABLE_BF16
SHOAL_INSTANTIATE_PAIR(float, bfloat16, apply_epilogue)
#endif
#if !SHOAL_ENABLE_F32
SHOAL_INSTANTIATE_TWICE(float, apply_epilogue)
#endif

}  // namespace shoal::detail::openmp
