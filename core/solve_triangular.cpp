#include <shoal/core/solve_triangular.hpp>

#include <shoal/config.hpp>
#include <shoal/core/linear_system.hpp>

namespace shoal::detail {

template <class T>
SolveTriangularProblem<T> make_solve_triangular_problem(const Array<const T>& a_array,
                                                        const Array<const T>& b_array,
                                                        const Array<T>& x_array,
                                                        const SolveTriangularOptions& options) {
  constexpr const char* label = "shoal::solve_triangular";
  const LinearSystem<T> system("A", a_array, b_array, x_array);
  const Call call(label, {&system.a, &system.b, &system.x}, system.hint());
  system.check_shapes(call, options.side);

  auto a = call.describe(system.a);
  auto b = call.describe(system.b);
  auto x = call.describe(system.x);
  bool lower = options.triangle == Triangle::lower;
  if (options.side == Side::right) {  // X·A = B is Aᵀ·Xᵀ = Bᵀ.
    a = a.transposed();
    lower = !lower;
  }
  if (system.solves_rows(options.side)) {
    b = b.transposed();
    x = x.transposed();
  }
  // An upper triangular matrix is the adjoint of a lower one.
  const Sweeps sweeps{.forward = lower, .backward = !lower, .unit_diagonal = options.unit_diagonal};
  return {label, call.batch(), lower ? a : a.adjoint(), b, x, sweeps};
}

SHOAL_INSTANTIATE(make_solve_triangular_problem)

}  // namespace shoal::detail
