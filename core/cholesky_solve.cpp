#include <shoal/core/cholesky_solve.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
SolveTriangularProblem<T> make_cholesky_solve_problem(const Array<const T>& factor_array,
                                                      const Array<const T>& b_array,
                                                      const Array<T>& x_array,
                                                      const CholeskySolveOptions& options) {
  constexpr const char* label = "shoal::cholesky_solve";
  const bool upper = options.triangle == Triangle::upper;
  const LinearSystem<T> system(upper ? "U" : "L", factor_array, b_array, x_array);
  const Call call(label, {&system.a, &system.b, &system.x}, system.hint());
  system.check_shapes(call);

  return {label,
          call.batch(),
          as_lower(call.describe(system.a), options.triangle),
          call.describe(system.b),
          call.describe(system.x),
          {.forward = true, .backward = true}};
}

SHOAL_INSTANTIATE(make_cholesky_solve_problem)

}  // namespace shoal::detail
