#include <shoal/core/fill_random.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
FillRandomProblem<T> make_fill_random_problem(const Array<T>& out_array, Holds holds,
                                              const FillRandomOptions& options) {
  const TypedOperand out("A", out_array, holds);
  const Call call(FillRandomProblem<T>::label, {&out}, "", BatchOrder::as_given);
  if (options.kind == RandomKind::positive_definite) {
    if (holds == Holds::vectors) call.fail("vectors cannot be positive definite");
    call.require_square(out);
  }
  return {call.batch(), call.describe(out), options};
}

SHOAL_INSTANTIATE(make_fill_random_problem)

}  // namespace shoal::detail
