// The run-time checks that gemm, gemv and gemv_softmax share.
#pragma once

#include <shoal/core/call.hpp>
#include <shoal/core/gemm.hpp>

namespace shoal::detail {

/// B and C both hold `items`: matrices, or the vectors x and y.
template <class T, class Result>
GemmProblem<T, Result> make_product(const char* label, Holds items, const Array<const T>& a_array,
                                    const Array<const T>& b_array,
                                    const Array<const Result>* bias_array,
                                    const Array<Result>& c_array, const GemmOptions& options) {
  using Sum = Widened<T>;
  const bool has_vectors = items == Holds::vectors;
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand b(has_vectors ? "x" : "B", b_array, items);
  const OptionalOperand bias("bias", bias_array, items);
  const TypedOperand c(has_vectors ? "y" : "C", c_array, items);
  const Call call(label, {&a, &b, bias.get(), &c});
  if (has_vectors) {
    call.require_shape(b, a.cols().extent, 1);
  } else if (a.cols().extent != b.rows().extent) {
    call.fail("A has " + std::to_string(a.cols().extent) + " columns, but B has " +
              std::to_string(b.rows().extent) + " rows");
  }
  call.require_shape(c, a.rows().extent, b.cols().extent);
  if (is_complex<T> && options.activation != Activation::none) {
    call.fail("an activation needs real numbers, but the matrices are complex");
  }

  return GemmProblem<T, Result>{
      label,
      call.batch(),
      call.describe(a),
      call.describe(b),
      call.describe(c),
      call.coefficient<Sum>("alpha", options.alpha),
      call.coefficient<Sum>("beta", options.beta),
      {call.describe_broadcast(bias, c.rows().extent, c.cols().extent), options.activation}}
      .normalised();
}

}  // namespace shoal::detail
