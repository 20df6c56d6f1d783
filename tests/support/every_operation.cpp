#include "support/every_operation.hpp"

namespace shoal::test {

template <class T>
std::vector<Operation<T>> every_operation() {
  using On = const Launch<Exec>&;
  using With = const Operands<T>&;
  return {
      {"gemm", true,
       [](On exec, With o) {
         return gemm(exec, o.a.matrices(), o.b.matrices(), o.result.matrices(), {.alpha = 0.3});
       }},
      {"cholesky", true,
       [](On exec, With o) {
         return cholesky(exec, o.a.matrices(), o.result.matrices(), o.info.scalars());
       }},
      {"cholesky_solve", true,
       [](On exec, With o) {
         return cholesky_solve(exec, o.a.matrices(), o.b.matrices(), o.result.matrices());
       }},
      {"solve_triangular", true,
       [](On exec, With o) {
         return solve_triangular(exec, o.a.matrices(), o.b.matrices(), o.result.matrices());
       }},
      {"spd_solve", true,
       [](On exec, With o) {
         return spd_solve(exec, o.a.matrices(), o.b.vectors(), o.result.vectors(),
                          o.info.scalars());
       }},
  };
}

#if SHOAL_ENABLE_F32
template std::vector<Operation<float>> every_operation();
#endif
template std::vector<Operation<double>> every_operation();
#if SHOAL_ENABLE_C64
template std::vector<Operation<std::complex<float>>> every_operation();
#endif
#if SHOAL_ENABLE_C128
template std::vector<Operation<std::complex<double>>> every_operation();
#endif

}  // namespace shoal::test
