#include <shoal/core/lu_solve.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
LuSolveProblem<T> make_lu_solve_problem(const Array<const T>& factors_array,
                                        const Array<const int>& pivots_array,
                                        const Array<const T>& b_array, const Array<T>& x_array,
                                        const LuSolveOptions& options) {
  const LinearSystem<T> system("LU", factors_array, b_array, x_array);
  const TypedOperand pivots("pivots", pivots_array, Holds::vectors);
  const Call call(LuSolveProblem<T>::label, {&system.a, &pivots, &system.b, &system.x},
                  system.hint());
  system.check_shapes(call);
  call.require_shape(pivots, system.a.rows().extent, 1);
  return {call.batch(),
          call.describe(system.a),
          call.describe(pivots),
          call.describe(system.b),
          call.describe(system.x),
          options.op};
}

SHOAL_INSTANTIATE(make_lu_solve_problem)

}  // namespace shoal::detail
