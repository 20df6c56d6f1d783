#include <shoal/core/copy.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
CopyProblem<T> make_copy_problem(const Array<const T>& from_array, const Array<T>& to_array) {
  const TypedOperand from("the source", from_array, Holds::matrices);
  const TypedOperand to("the destination", to_array, Holds::matrices);
  const Call call(CopyProblem<T>::label, {&from, &to});
  const auto require_fit = [&](Dimension source, Dimension destination) {
    if (source.extent != 1 && source.extent != destination.extent) {
      call.fail("the source does not broadcast to the destination's shape");
    }
  };
  require_fit(from.rows(), to.rows());
  require_fit(from.cols(), to.cols());
  CopyProblem<T> problem{call.batch(), call.describe(from), call.describe(to)};
  problem.from.rows = problem.to.rows;
  problem.from.cols = problem.to.cols;
  return problem;
}

SHOAL_INSTANTIATE(make_copy_problem)

}  // namespace shoal::detail
