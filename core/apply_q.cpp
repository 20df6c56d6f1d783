#include <shoal/core/apply_q.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
ApplyQProblem<T> make_apply_q_problem(const Array<const T>& factors_array,
                                      const Array<const T>& tau_array,
                                      const Array<const T>& b_array, const Array<T>& x_array,
                                      const ApplyQOptions& options) {
  const LinearSystem<T> system("QR", factors_array, b_array, x_array);
  const TypedOperand tau("tau", tau_array, Holds::vectors);
  const Call call(ApplyQProblem<T>::label, {&system.a, &tau, &system.b, &system.x}, system.hint());
  call.require_int_extents(system.a);
  call.require_shape(tau, smaller(system.a.rows().extent, system.a.cols().extent), 1);
  system.check_right_hand_side(call, options.side);

  ApplyQProblem<T> problem{call.batch(),
                           call.describe(system.a),
                           call.describe(tau),
                           call.describe(system.b),
                           call.describe(system.x),
                           QProduct(options.side, options.op)};
  if (system.solves_rows(options.side)) {
    problem.b = problem.b.transposed();
    problem.x = problem.x.transposed();
  }
  return problem;
}

SHOAL_INSTANTIATE(make_apply_q_problem)

}  // namespace shoal::detail
